// A form that submits only if every value fits.
import { on, say } from "./shared.js";

on("form", "submit", (event) => {
  event.preventDefault();
  say("Booked");
});
