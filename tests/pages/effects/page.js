// What a page does outside itself. The patch changes each.
import { PATCHED, on } from "./shared.js";

on("print", "click", () => PATCHED || print());
if (PATCHED) {
  // Until the click, the links look the same.
  on("export", "click", (event) => follow(event, { download: "notes.txt", href: "data:text/plain,other notes" }));
  on("manual", "click", (event) => follow(event, { href: "https://manual.example/gone" }));
}

function follow(event, link) {
  event.preventDefault();
  Object.assign(document.createElement("a"), link).click();
}
