// Faults that only the eye sees, among differences that nobody would.
import { PATCH, element, sayOn } from "./shared.js";

const FAULTS = PATCH === "faults";
const offset = FAULTS ? 0.5 : 0;

function drawing(name, paint) {
  const canvas = Object.assign(document.createElement("canvas"), { width: 160, height: 40, ariaLabel: name });
  const pen = Object.assign(element("status").parentNode.appendChild(canvas).getContext("2d"), { font: "13px sans" });
  paint(pen);
  return pen;
}

drawing("Offset", (pen) => pen.fillText("Total 1380", 10 + offset, 24 + offset));
drawing("Digit", (pen) => pen.fillText(FAULTS ? "Total 1330" : "Total 1380", 10 + offset, 24 + offset));
drawing("Chart", (pen) => pen.fillRect(10, 10, FAULTS ? 0 : 80, 20));
drawing("Caret", (pen) => pen.fillRect(30, 10, FAULTS ? 0 : 1, 14));
const spinner = drawing("Spinner", () => {});
setInterval(() => (spinner.reset(), spinner.fillRect(Date.now() % 150, 10, 10, 10)), 70);

document.body.className = PATCH;
if (PATCH.endsWith("retitled")) document.title += " beta";
if (PATCH.endsWith("reworded")) element("amount").textContent = "Amount today due";
element("shape").setAttribute("d", FAULTS ? "M6 0h4v16h-4z" : "M0 6h16v4h-16z");
const logo = '<svg xmlns="http://www.w3.org/2000/svg" width="32" height="32"><circle cx="16" cy="16" r="12"/></svg>';
element("logo").src = `data:image/svg+xml,${PATCH === "wrap" ? "" : logo}`;
sayOn("save", "click", "Saved");
