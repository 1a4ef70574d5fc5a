// What hints at the harm that a control may do. The driver knows the words.
import { formOf } from "./forms.js";
import { lineage } from "./tree.js";
import { captionOf, everyWidget, isContent } from "./widget.js";

/** @typedef {import("./widget.js").Widget} Widget */

const MAX_PARTS = 12;
const BIN = /[🗑♻]/u;
const CROSS = /^[×✕✖✗✘❌xX]\ufe0f?$/u;
const CROSS_ICON = /\b(fa-times|xmark|(bi|lucide|icon|octicon)-x)\b/;
const DANGER = /danger|destructive/i;
/** Attributes that say only how it is drawn, or what it belongs to. */
const IDLE = ["style", "d", "aria-controls", "aria-describedby", "data-bs-dismiss"];

/**
 * The names and values of the attributes of an element, and of the icons in it.
 * @param {Element} element
 */
function markupOf(element) {
  const parts = [element, ...[...element.querySelectorAll("i, svg, use, img, span")].slice(0, MAX_PARTS)];
  const attributes = parts.flatMap((part) => [...part.attributes]).filter(({ name }) => !IDLE.includes(name));
  const meant = (/** @type {Attr} */ { name, value }) =>
    // A class with a colon is for another state. A handler's `classList.remove` removes no data.
    name === "class" ? value.replace(/\S*:\S*/g, "") : name.startsWith("on") ? value.replace(/\.\w+/g, "") : value;
  return attributes.map((attribute) => `${attribute.name} ${meant(attribute).slice(0, 300)}`).join(" | ");
}

/**
 * What the dialog or pop-up panel around a button says.
 * @param {Widget} button
 * @param {Widget[]} windows
 */
function questionOf(button, windows) {
  const around = lineage(button.element);
  const boxes = everyWidget(windows).filter((each) => ["dialog", "layer"].includes(each.role));
  const box = boxes.findLast((each) => around.includes(each.element));
  return box ? [box, ...everyWidget(box.children).filter(isContent)].map(captionOf) : [];
}

/**
 * @param {Widget} control
 * @param {Widget[]} windows
 * @param {boolean} isEnter In a field, that presses its form's button.
 */
export function signsOf(control, windows, isEnter) {
  const isField = ["text-field", "text-area"].includes(control.role);
  const form = formOf(control.element);
  const button = isField && isEnter ? form?.querySelector("button:not([type=button]), [type=submit]") : undefined;
  const meant = everyWidget(windows).find((each) => each.element === button) ?? control;
  if (["window", "dialog", "layer"].includes(control.role) || (isField && !isEnter)) {
    return {};
  }
  const { shown, props, element } = meant;
  const words = [shown, props.name, props.label, props.tooltip].filter(Boolean).map(String);
  const markup = markupOf(element);
  const isCross = words.length ? words.every((word) => CROSS.test(word)) : CROSS_ICON.test(markup);
  return {
    words: words.join(" | "),
    hints: [markup, ...(meant.role === "button" ? questionOf(meant, windows) : [])].join(" | "),
    hasWarning: isCross || words.some((word) => BIN.test(word)) || DANGER.test(markup),
  };
}
