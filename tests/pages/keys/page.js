// What is done by pointing, by keys and by clicking elsewhere.
import { element, on, say, sayOn } from "./shared.js";

function putAway(how) {
  if (!element("panel").hidden) {
    element("panel").hidden = true;
    say(`Closed by ${how}`);
  }
}

sayOn("info", "mouseenter", "Shown by script");
on("search", "keydown", ({ key, isTrusted }) => isTrusted && ["Enter", "Tab"].includes(key) && say(`Heard ${key}`));
on("outer", "keypress", ({ key }) => key === "Enter" && say("Added"));
window.addEventListener("dblclick", () => say("Editing"));
on("filters", "click", () => {
  element("panel").hidden = false;
  say("Open");
});
document.addEventListener("keydown", ({ key }) => key === "Escape" && putAway("Escape"));
document.addEventListener("click", ({ target }) => target.closest("#panel, #filters") || putAway("a click"));
