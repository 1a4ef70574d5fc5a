// Save goes wrong in the way that the patch names.
import { PATCH, on, sayOn } from "./shared.js";

function save() {
  if (PATCH === "exception") {
    throw new RangeError("no document");
  }
  while (PATCH === "hang");
}

on("save", "click", save);
sayOn("check", "click", "Checked");
if (PATCH === "no start") {
  document.body.replaceChildren();
  throw new RangeError("the settings are unreadable");
}
