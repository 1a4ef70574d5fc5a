import { setTimeout as delay } from "node:timers/promises";
import { serve } from "./serve.mjs";

serve({
  "/slow": () => delay(400, "Fetched"),
  "/upload": (body) => (body ? "Uploaded" : "Nothing came"),
});
