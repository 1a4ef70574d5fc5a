// An editor that needs a document first. The patch names what happens to its commands.
import { PATCH, element, menu, on, sayOn } from "./shared.js";

menu();
on("new", "click", () => (element("save").disabled = PATCH === "disabled save"));
sayOn("save", "click", PATCH === "wrong save" ? "Lost" : "Saved");
sayOn("clear", "click", "Ready");
if (PATCH !== "dead sort") {
  sayOn("sort", "click", "Sorted");
}
