// Whether a page would notice that its window is narrower.
import { attempt, wrap } from "./native.js";
import { roots } from "./tree.js";

/** @type {WeakMap<CSSStyleSheet, boolean>} */
const responsiveSheets = new WeakMap();
let listensForSize = false;

export function watchResizing() {
  wrap(EventTarget.prototype, "addEventListener", (call, target, [type]) => {
    listensForSize ||= type === "resize" || (type === "change" && target instanceof MediaQueryList);
    return call();
  });
}

/** @param {CSSStyleSheet} sheet */
function isResponsive(sheet) {
  if (!responsiveSheets.has(sheet)) {
    const rules = attempt(() => [...sheet.cssRules], []);
    responsiveSheets.set(
      sheet,
      rules.some((rule) => rule instanceof CSSMediaRule && rule.conditionText.includes("width")),
    );
  }
  return responsiveSheets.get(sheet);
}

export function respondsToWidth() {
  return listensForSize || window.onresize !== null || roots().some((root) => [...root.styleSheets].some(isResponsive));
}
