// The controls that Swing has too. Each listener says what it heard, and the patch adds a mark to that.
import { PATCHED, menu, say, tabs } from "./shared.js";

// An id would give the fields a name, which their Swing twins lack.
const on = (selector, type, listener) => document.querySelector(selector).addEventListener(type, listener);
const mark = PATCHED ? "!" : "";
const hear = (where, type, what) => on(where, type, (event) => say(what(event.target).trim() + mark));
let level = 50;

menu();
tabs();
hear("#open", "click", () => "menu item");
hear("#run", "click", () => "button");
hear("#bold", "change", () => "check box");
hear("#left", "click", () => "radio button");
hear("#first", "click", () => "tab 0");
hear("#second", "click", () => "tab 1");
hear("select:not([size])", "change", ({ value }) => `choice ${value}`);
hear("select[size]", "change", ({ value }) => `list item ${value}`);
hear("[type=range]", "input", ({ value }) => (level < (level = Number(value)) ? "slider up" : "slider down"));
hear("input:not([type])", "input", ({ value }) => `typed ${value}`);
on("input:not([type])", "keydown", ({ key }) => key === "Enter" && say(PATCHED ? "enter!" : "enter"));
