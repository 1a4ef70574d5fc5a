// The first item behind the login leads back out, and the same Help button is on both screens.
import { element, menu, on, sayOn } from "./shared.js";

function enter(inside) {
  element("opener").hidden = !inside;
  element("in").hidden = inside;
}

menu();
enter(false);
on("in", "click", () => enter(true));
on("out", "click", () => enter(false));
sayOn("profile", "click", "Profile");
sayOn("help", "click", "Help");
