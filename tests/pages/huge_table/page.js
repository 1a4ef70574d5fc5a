// A virtual table with 2³¹ rows, of which those in view exist.
import { element, on, say } from "./shared.js";

function draw() {
  const first = Math.floor((element("scroller").scrollTop / 30000000) * 2 ** 31);
  const row = (_, index) => `<tr aria-rowindex="${first + index + 1}"><td>Line ${first + index}</td></tr>`;
  element("rows").innerHTML = Array.from({ length: 30 }, row).join("");
}

on("scroller", "scroll", draw);
on("rows", "click", ({ target }) => say(`${target.textContent} is chosen`));
draw();
