// Three faults of three kinds, and a name that must not leave the house.
import { PATCHED, element, on, sayOn } from "./shared.js";

sayOn("count", "click", PATCHED ? "Three people" : "Two people");
sayOn("clear", "click", "Ready");
element("export").hidden = PATCHED;
on("open", "click", () => {
  element("address").textContent = "No letter";
  element("details").showModal();
});
on("write", "click", () => (element("address").textContent = `To ${PATCHED ? "bob" : "ada"}@quillfeather.example`));
on("close", "click", () => element("details").close());
