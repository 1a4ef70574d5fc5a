const say = (text) => (document.getElementById("status").textContent = text);
const on = (id, action) => document.getElementById(id).addEventListener("click", action);
const worker = new Worker("worker.js");
worker.onmessage = ({ data }) => say(data);

function count() {
  return "count, new".length > 0;
}

function never() {
  return "never, new";
}

function leave() {
  return "leave, new";
}

on("count", () => say(count() ? "Counted" : never()));
on("again", () => say(count() && "Counted again"));
on("idle", () => say("Idle"));
on("work", () => worker.postMessage(""));
on("read", () => fetch("help.txt").then(() => say("Read")));
on("leave", () => leave() && location.assign("index.html?left"));
