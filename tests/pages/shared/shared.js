// What the test pages share. This folder is laid over each of them.
import { PATCH } from "./patch.js";

export { PATCH };
export const PATCHED = PATCH !== "";

export const element = (id) => document.getElementById(id);
export const on = (id, type, listener) => element(id).addEventListener(type, listener);
export const sayOn = (id, type, text) => on(id, type, () => say(text));

export function say(text) {
  element("status").textContent = text;
}

/** Makes the opener open the menu, and any other click or Escape close it. */
export function menu() {
  const show = (isOpen) => {
    element("menu").hidden = !isOpen;
    element("opener").ariaExpanded = isOpen;
  };
  document.addEventListener("click", (event) => show(event.target.id === "opener" && element("menu").hidden));
  document.addEventListener("keydown", (event) => event.key === "Escape" && show(false));
}

export function tabs() {
  const all = [...document.querySelectorAll("[role=tab]")];
  const select = (chosen) => {
    for (const tab of all) {
      tab.ariaSelected = tab === chosen;
      element(tab.getAttribute("aria-controls")).hidden = tab !== chosen;
    }
  };
  all.forEach((tab) => tab.addEventListener("click", () => select(tab)));
  select(all[0]);
}
