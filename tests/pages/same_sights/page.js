// The patch changes what only programs see, and the version number.
import { PATCH, element, on, say } from "./shared.js";

element("panel").role = PATCH ? "dialog" : "tooltip";
element("sort").ariaLabel = PATCH ? "Sort by name" : "Order";
element("version").textContent = PATCH ? "2.10.0" : "2.9.4";
element("news").textContent = `New in ${PATCH ? "2.10" : "2.9"}`;
const pane = element("rows").parentElement;
const row = (index) => `<p style="position: absolute; margin: 0; top: ${30 * index}px">Berth ${index}</p>`;
function draw() {
  const indices = Array.from({ length: PATCH ? 7 : 12 }, (_, offset) => Math.floor(pane.scrollTop / 30) + offset);
  element("rows").innerHTML = indices.filter((index) => index < 30).map(row).join("");
}
pane.addEventListener("scroll", draw);
draw();
const show = (isOpen) => (element("panel").hidden = element("veil").hidden = !isOpen);
on("open", "click", () => show(true));
on("veil", "click", () => show(false));
on("sort", "click", () => say("Sorted"));
on("done", "click", () => {
  show(false);
  say("Done");
});
