// Dialogs that block until they are answered, and a button that is scrolled out of view.
import { element, on, say, sayOn } from "./shared.js";

on("delete", "click", () => say(confirm("Really?") ? "Deleted" : "Kept"));
sayOn("open", "cancel", "Not opened");
on("open", "change", ({ target }) => {
  say(`Opened ${target.files[0].name.split(".")[0]}`);
  target.value = "";
});
on("far", "click", () => say(element("scroller").scrollTop > 1900 ? "Clicked in view" : "Clicked unseen"));
