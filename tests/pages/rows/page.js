// A table whose rows open on a double click and have a context menu. The patch spoils both.
import { PATCHED, element, on, sayOn } from "./shared.js";

on("ada", "dblclick", () => PATCHED || element("person").showModal());
on("ada", "contextmenu", (event) => {
  event.preventDefault();
  element("menu").hidden = false;
});
sayOn("archive", "click", PATCHED ? "Deleted" : "Archived");
document.addEventListener("click", () => (element("menu").hidden = true));
document.addEventListener("keydown", ({ key }) => key === "Escape" && (element("menu").hidden = true));
