// Some pages change the address for every section that is unfolded, and are still the same screen.
import { everyWidget } from "./widget.js";

/** Of what a screen first showed, this much must still be in the document, and this much in sight. */
const KEPT_SHARE = 0.9;
const SHOWN_SHARE = 0.4;

/** @type {{url: string, elements: Element[]}} */
let anchor = { url: "", elements: [] };

/**
 * The address at which this screen was first seen.
 * @param {import("./widget.js").Widget} page
 */
export function screenAddress(page) {
  const shown = new Set(everyWidget(page.children).map((each) => each.element));
  const has = (/** @type {number} */ share, /** @type {(element: Element) => boolean} */ test) =>
    anchor.elements.filter(test).length > share * anchor.elements.length;
  const isSameScreen =
    anchor.url.split("#")[0] === location.href.split("#")[0] &&
    has(KEPT_SHARE, (element) => element.isConnected) &&
    has(SHOWN_SHARE, (element) => shown.has(element));
  if (!isSameScreen) {
    anchor = { url: location.href, elements: [...shown] };
  }
  return anchor.url;
}
