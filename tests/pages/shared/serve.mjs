// A server for the pages that need one: the given routes, and else the files of the working folder.
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname } from "node:path";
import { text } from "node:stream/consumers";

const TYPES = { ".html": "text/html; charset=utf-8", ".js": "text/javascript" };

/** A route is given the request's body, the request and the response, and returns the answer's text. */
export function serve(routes, port = 8000) {
  const answer = async (request, response) => {
    const path = request.url.split("?")[0];
    const file = path === "/" ? "index.html" : `.${path}`;
    response.setHeader("access-control-allow-origin", "*");
    response.setHeader("content-type", TYPES[extname(file)] ?? TYPES[".html"]);
    if (path in routes) {
      return response.end(await routes[path](await text(request), request, response));
    }
    response.statusCode = existsSync(file) ? 200 : 404;
    response.end(existsSync(file) ? readFileSync(file) : "Not found");
  };
  return createServer(answer).listen(port, "127.0.0.1");
}
