// Takes a WebSocket, and answers each message with an empty one.
import { createHash } from "node:crypto";
import { serve } from "./serve.mjs";

const PROTOCOL_ID = "258EAFA5-E914-47DA-95CA-C5AB0DC85B11";
const EMPTY_TEXT = Buffer.from([0x81, 0]);

serve({}).on("upgrade", ({ headers }, socket) => {
  const accept = createHash("sha1").update(`${headers["sec-websocket-key"]}${PROTOCOL_ID}`).digest("base64");
  socket.write("HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n");
  socket.write(`Sec-WebSocket-Accept: ${accept}\r\n\r\n`);
  socket.on("data", () => socket.write(EMPTY_TEXT)).on("error", () => socket.destroy());
});
