// One wrong guess about the text, which shows in two widgets of the dialog that it is previewed in.
import { PATCHED, element, on } from "./shared.js";

on("rows", "input", () => (element("import").disabled = !element("rows").value));
on("import", "click", () => {
  element("spaces").checked = PATCHED;
  element("count").textContent = PATCHED ? "Several fields" : "One field";
  element("preview").showModal();
});
on("close", "click", () => element("preview").close());
