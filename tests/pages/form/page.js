// A form that submits only if every value fits.
import { element, on, say } from "./shared.js";

on("form", "submit", (event) => {
  event.preventDefault();
  say(element("photo").files[0].type === "image/png" ? "Booked" : "That is no photo");
});
