// Faults that leave the controls as they are. The patch names one.
import { PATCH, element, on, say } from "./shared.js";

const FAULTS = {
  logged: () => console.error("ERROR", new TypeError("item is null")),
  second: () => reportError(new TypeError("list is null")),
  warning: () => {
    console.error("save() is deprecated");
    console.error(new Error("the draft was not kept"));
  },
  alert: () => element("result").insertAdjacentHTML("beforeend", "<div role='alert'>Something went wrong</div>"),
  backdrop: () => document.body.insertAdjacentHTML("beforeend", "<div style='position: fixed; inset: 0'></div>"),
};

on("save", "click", () => {
  say("Saved");
  element("result").innerHTML = "<button>Undo</button>";
  element("hint").hidden = PATCH !== "stale";
  FAULTS[PATCH]?.();
});
if (location.search === "?faulty") {
  on("save", "click", () => reportError(new TypeError("an old fault")));
}
new IntersectionObserver(([{ isIntersecting, target }]) => {
  target.textContent ||= isIntersecting ? `Total: ${PATCH === "far" ? "none" : "twelve"}` : "";
}).observe(element("far"));
