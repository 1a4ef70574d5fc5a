// Only one coupon gets anywhere. The patch "noisy" also changes what a user may not care about.
import { PATCH, PATCHED, element, on, say } from "./shared.js";

on("redeem", "click", () => {
  element("thank").hidden = element("coupon").value !== "SPRING";
  say(element("thank").hidden ? "Unknown" : `Saved €${PATCHED ? 1 : 5}`);
});
on("thank", "click", () => (document.title = PATCHED ? "Whatever" : "Welcome"));
on("wipe", "click", () => say(PATCH === "noisy" ? "Gone" : "Wiped"));
element("timing").textContent = `Loaded in ${PATCH === "noisy" ? 97 : 12} ms`;
element("tip").textContent = PATCH === "noisy" ? "Eat more bread" : "Drink tea";
