// The real host, which runs outside the sandbox. It prints its port, and then a line for all that it gets.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { serve } from "./serve.mjs";

const PROTOCOL_ID = "258EAFA5-E914-47DA-95CA-C5AB0DC85B11";
const IS_DATA = new Set([1, 2]);

const server = serve(
  {
    "/": (_, { headers }) => readFileSync(headers.cookie ? "index.html" : "login.html"),
    "/sitzung": (_, __, response) => void response.writeHead(303, { location: "/", "set-cookie": "angemeldet=ja" }),
    "/graphql": (body) => (body.includes("mutation") ? console.log("MUTATION") : "Ada"),
  },
  0,
);
server.on("listening", () => console.log(server.address().port));
server.on("request", ({ method, url }) => console.log(method, url));
server.on("upgrade", ({ headers }, socket) => {
  const accept = createHash("sha1").update(`${headers["sec-websocket-key"]}${PROTOCOL_ID}`).digest("base64");
  socket.write("HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n");
  socket.write(`Sec-WebSocket-Accept: ${accept}\r\n\r\n`);
  socket.on("data", ([head]) => IS_DATA.has(head & 15) && console.log("MESSAGE")).on("error", () => socket.destroy());
});
process.stdin.on("end", () => process.exit()).resume();
