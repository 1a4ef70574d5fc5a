// "Add" uses up what was typed, and both of the buttons that it brings take themselves away. The patch spoils one.
import { PATCHED, element, on, say } from "./shared.js";

on("add", "click", () => {
  element("row").hidden &&= element("chore").value === "";
  element("chore").value = "";
});
for (const [id, words] of Object.entries({ finish: "Finished", drop: PATCHED ? "Lost" : "Dropped" })) {
  on(id, "click", () => {
    element("row").hidden = true;
    say(words);
  });
}
