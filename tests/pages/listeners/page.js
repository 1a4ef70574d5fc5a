// Plain elements that only their listeners make usable. The patch names the one that is lost.
import { PATCH, element, on, say, sayOn } from "./shared.js";

if (PATCH !== "plain") {
  sayOn("plain", "click", "Heard plain");
}
element("property").onclick = () => say("Heard property");
on("list", "click", ({ target }) => target.dataset.name && say(`Heard ${target.dataset.name}`));
if (PATCH !== "far") {
  document.addEventListener("click", ({ target }) => target.matches(".far") && say("Heard far"));
}
