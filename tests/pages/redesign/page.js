// The patch moves controls into a dialog and breaks them there, or puts a question in front of a request.
import { PATCH, element, on, say } from "./shared.js";

const IS_MOVED = PATCH === "moved";
const erase = () => navigator.sendBeacon("/erase", "all");

if (IS_MOVED) {
  element("tools").append(...element("home").children);
  element("more").hidden = false;
  element("backups").checked = false;
  element("sounds").disabled = true;
}
on("more", "click", () => (say("Choose a tool"), element("tools").showModal()));
on("compute", "click", () => say(IS_MOVED ? "Total is 7" : "Total is 5"));
on("erase", "click", () => (PATCH === "question" ? element("question").showModal() : erase()));
on("confirm", "click", () => (element("question").close(), erase()));
