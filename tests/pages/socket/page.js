// The patch loses a value in a message.
import { PATCHED, on } from "./shared.js";

const socket = new WebSocket(`ws://${location.host}/orders`);
on("order", "click", () => socket.send(JSON.stringify({ cups: PATCHED ? null : 2 })));
