// The patch removes one label and adds one list item.
import { PATCHED, element, sayOn } from "./shared.js";

sayOn("order", "click", "Ordered");
if (PATCHED) {
  element("tax").remove();
  element("apple").insertAdjacentHTML("afterend", "<li>Mango</li>");
}
