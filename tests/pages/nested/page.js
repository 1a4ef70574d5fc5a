// A fault behind a menu, a dialog and a tab.
import { PATCHED, element, menu, on, sayOn, tabs } from "./shared.js";

menu();
tabs();
sayOn("check", "click", "Checked");
sayOn("run", "click", "Ran");
on("clear", "click", () => (element("cache").value = PATCHED ? "corrupt" : "empty"));
on("options", "click", () => {
  element("cache").value = "full";
  document.querySelector("[role=tab]").click();
  element("dialog").showModal();
});
