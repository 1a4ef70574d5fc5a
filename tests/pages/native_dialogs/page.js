// Each of the browser's own dialogs, and what the page makes of each answer.
import { on, say } from "./shared.js";

on("alert", "click", () => {
  alert("Hello");
  say("Greeted");
});
on("confirm", "click", () => say(confirm("Sure?") ? "Agreed" : "Declined"));
on("prompt", "click", () => say(prompt("New name?", "Ada") === null ? "Not renamed" : "Renamed"));
on("leave", "click", () => (location.href = "/away.html"));
addEventListener("beforeunload", (event) => event.preventDefault());
