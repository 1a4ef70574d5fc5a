// The patch changes what only programs see, and the version number.
import { PATCH, element, on, say } from "./shared.js";

element("panel").role = PATCH ? "dialog" : "tooltip";
element("sort").ariaLabel = PATCH ? "Sort by name" : "Order";
element("version").textContent = PATCH ? "2.10.0" : "2.9.4";
element("news").textContent = `New in ${PATCH ? "2.10" : "2.9"}`;
const row = (_, index) => `<p style="position: absolute; margin: 0; top: ${30 * index}px">Berth ${index}</p>`;
element("rows").innerHTML = Array.from({ length: PATCH ? 7 : 12 }, row).join("");
on("open", "click", () => (element("panel").hidden = false));
on("sort", "click", () => say("Sorted"));
on("done", "click", () => {
  element("panel").hidden = true;
  say("Done");
});
