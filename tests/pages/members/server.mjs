import { readFileSync } from "node:fs";
import { serve } from "./serve.mjs";

const SESSION = "session=5e55105e55105e55105e5510";
const password = readFileSync("password.txt", "utf8");
const page = (name) => readFileSync(name, "utf8");

function goHome(response, cookie) {
  response.writeHead(303, { location: "/", "set-cookie": cookie });
}

serve({
  "/": (_body, request) => page(request.headers.cookie === SESSION ? "inside.html" : "index.html"),
  "/enter": (body, _request, response) => {
    const typed = new URLSearchParams(body).get("password");
    return typed === password ? goHome(response, SESSION) : `${page("index.html")}<p>${typed} is not the password</p>`;
  },
  "/leave": (_body, _request, response) => goHome(response, "session=; max-age=0"),
  "/password": () => password,
});
