// Says what it was given, and has a command that only a selection enables.
import { element, on, say, sayOn } from "./shared.js";

const note = element("note");

on("note", "input", () => {
  const text = note.value;
  element("length").textContent = !text ? "Empty" : text.length > 255 ? "Long" : text[0] > "ÿ" ? "Foreign" : "Plain";
});
document.addEventListener("selectionchange", () => {
  element("quote").disabled = note.selectionStart === note.selectionEnd;
});
sayOn("quote", "click", "Quoted");
on("map", "pointerdown", () => {});
on("map", "pointermove", (event) => event.buttons && say("Dragged"));
on("bin", "dragover", (event) => event.preventDefault());
sayOn("bin", "drop", "Dropped");
sayOn("save", "click", "Clicked");
addEventListener("keydown", (event) => event.ctrlKey && event.key === "s" && say("Saved"));
addEventListener("resize", () => say(innerWidth < 800 ? "Narrow" : "Ready"));
