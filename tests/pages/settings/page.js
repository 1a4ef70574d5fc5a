// The patch names what goes wrong, or "timing" for a harmless change of pace.
import { PATCH, element, on, say } from "./shared.js";

const toast = (text) => (element("toast").textContent = text);

const isValid = (address) => address.includes("@") || PATCH.includes("validation");
on("email", "input", ({ target }) => say(isValid(target.value) ? "Valid" : "Invalid"));
on("town", "keydown", ({ key }) => key === "ArrowDown" && say(PATCH.includes("arrow") ? "No towns" : "Two towns"));
const key = PATCH === "key" ? "night" : "dark";
element("dark").checked = localStorage[key] === "true" && PATCH !== "storage";
on("dark", "change", ({ target }) => (localStorage[key] = target.checked));
on("save", "click", () => {
  toast(PATCH.includes("toast") ? "Save failed" : "Saved");
  setTimeout(() => toast(""), PATCH === "timing" ? 3000 : 1200);
  document.body.style.overflow = PATCH === "lock" ? "hidden" : "";
});
on("load", "click", () => {
  say("Loading");
  setTimeout(() => say("Loaded"), PATCH === "timing" ? 900 : 300);
});
