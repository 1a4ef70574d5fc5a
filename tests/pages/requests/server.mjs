import { readFileSync } from "node:fs";
import { serve } from "./serve.mjs";

const patch = readFileSync("patch.js", "utf8");

if (patch.includes("no server")) {
  throw new Error("the database is locked");
}
serve({
  "/order": () => "",
  "/parcel": (_body, _request, response) => void (response.statusCode = patch.includes("failure") ? 500 : 200),
});
