// The controls that Swing has too. Each listener says what it heard, and the patch adds a mark to that.
import { PATCHED, menu, on, say, tabs } from "./shared.js";

const hear = (id, type, what) => on(id, type, (event) => say(what(event.target) + (PATCHED ? "!" : "")));
let level = 50;

menu();
tabs();
hear("open", "click", () => "menu item");
hear("run", "click", () => "button");
hear("bold", "change", () => "check box");
hear("left", "click", () => "radio button");
hear("first", "click", () => "tab 0");
hear("second", "click", () => "tab 1");
hear("colour", "change", ({ value }) => `choice ${value}`);
hear("fruit", "change", ({ value }) => `list item ${value}`);
hear("slider", "input", ({ value }) => (level < (level = Number(value)) ? "slider up" : "slider down"));
hear("field", "input", ({ value }) => `typed ${value}`);
on("field", "keydown", ({ key }) => key === "Enter" && say(PATCHED ? "enter!" : "enter"));
