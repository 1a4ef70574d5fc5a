// Answers that come after the event is over.
import { on, say } from "./shared.js";

const worker = new Worker("/worker.js");
worker.onmessage = ({ data }) => say(data);

on("work", "click", () => worker.postMessage("Worked"));
on("fetch", "click", async () => say(await (await fetch("/slow")).text()));
on("wait", "click", () => setTimeout(() => say("Waited"), 800));
on("upload", "change", async ({ target }) => {
  say(await (await fetch("/upload", { method: "POST", body: target.files[0] })).text());
});
