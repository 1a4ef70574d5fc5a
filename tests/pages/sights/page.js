// Faults that a person sees or meets, and that change no caption. The patch has them all.
import { PATCH, element, on, say } from "./shared.js";

document.documentElement.className = PATCH;
const rows = Array.from({ length: 105 }, (_, index) => `<tr><td>Stop ${index}<td>${PATCH && index === 103 ? NaN : 2}`);
element("fares").innerHTML = `<tr><th>Stop<th>Fare${rows.join("")}`;
if (PATCH) {
  element("letter").textContent = "Dear harbour master";
  element("route").tabIndex = -1;
}
on("keep", "click", () => {
  say("Kept");
  document.cookie = PATCH ? "kept=; max-age=0" : "kept=yes";
});
document.cookie && say("Kept");
