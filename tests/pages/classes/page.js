// A button that notices a click behind the modal dialog, which only its backdrop makes modal.
import { element, menu, on, say, sayOn } from "./shared.js";

menu();
sayOn("find", "click", "Found");
sayOn("apply", "click", "Applied");
on("options", "click", () => (element("backdrop").hidden = false));
on("ok", "click", () => (element("backdrop").hidden = true));
on("run", "click", () => say(element("backdrop").hidden ? "Ran" : "Ran behind the dialog"));
