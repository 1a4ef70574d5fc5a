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

// As jQuery 1 and 2 do it.
const events = { click: [{ selector: ".kept", handler: () => say("Heard kept") }] };
const dispatch = (target) => events.click.filter(({ selector }) => target.closest(selector));
window.jQuery = { _data: (target) => (target === element("old") ? events : undefined) };
on("old", "click", ({ target }) => dispatch(target).forEach(({ handler }) => handler()));
