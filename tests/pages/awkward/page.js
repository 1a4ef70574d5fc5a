// Ordinary things that get in the way of reading and settling a page.
import { element, on, say, sayOn } from "./shared.js";

element("rows").innerHTML = `<tr>${"<td><b>x</b></td>".repeat(10)}</tr>`.repeat(1500);
sayOn("pinned", "click", "Heard pinned");
sayOn("icon", "click", "Heard next");
on("wait", "click", async () => {
  let isReady = false;
  setTimeout(() => (isReady = true), 300);
  while (!isReady) {
    await new Promise((resolve) => setTimeout(resolve));
  }
  say("Waited");
});
