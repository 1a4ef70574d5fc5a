const socket = new WebSocket(`ws://${location.host}/live`);
const opened = new Promise((resolve) => socket.addEventListener("open", resolve));
addEventListener("message", ({ data }) => opened.then(() => socket.send(data)));
