// An element that answers input lends its actions to what it shows, so that the tree of widgets is the same
// whichever way a version attaches its listeners.
import { hintOf, statedName } from "./names.js";
import { isVeil } from "./reach.js";
import { asName, everyWidget, isContent, tidy, widget } from "./widget.js";

/** @typedef {import("./widget.js").Widget} Widget */

export const BACKDROP = "backdrop";
const POINTER_INPUTS = ["click", "double-click", "right-click", "hover", "drag"];
const PLAIN_ROLES = ["label", "image", "cell", "list-item", "column-header", "canvas"];
/** An element with more parts than this is no single thing to click: it listens on behalf of each. */
const PARTS_OF_ONE_THING = 3;
const LONGEST_COMMAND = 60;
const PROSE = "p, p *, label, legend, pre, pre *";

/**
 * @param {Widget[]} parts
 * @param {string} input
 * @param {boolean} isOneThing
 */
function takers(parts, input, isOneThing) {
  const free = parts.filter((part) => !part.claimed?.has(input) && !part.isUnseen);
  const plain = free.filter((part) => PLAIN_ROLES.includes(part.role));
  if (input !== "click") {
    const firsts = free.filter((part) => part.role === "row").flatMap((row) => row.children.slice(0, 1));
    const members = [...firsts, ...free.filter((part) => part.role === "list-item" || part.role === "tree-item")];
    const leaves = free.filter((part) => part.children.length === 0);
    return members.length && input !== "hover"
      ? members
      : (plain.length ? plain : leaves).slice(0, isOneThing || input === "hover" || input === "drag" ? 1 : 3);
  }
  if (plain.length === 0) {
    return free.filter((part) => part.role === "text-field").slice(0, 1);
  }
  const areAlike =
    plain.length > 1 &&
    plain[0].element !== plain[1].element &&
    plain[0].element.className === plain[1].element.className;
  const isWhole = isOneThing || (plain.length <= PARTS_OF_ONE_THING && !areAlike);
  return isWhole ? plain.slice(0, 1) : plain.filter((part) => !isProse(part));
}

/**
 * Whether a text is there to be read, and not what a listener around it waits for.
 * @param {Widget} part
 */
function isProse({ role, shown, element }) {
  const text = tidy(shown);
  return role === "label" && (text.length > LONGEST_COMMAND || /^[:.,;|/]+$/.test(text) || element.matches(PROSE));
}

/**
 * Gives the widgets of an element the actions that it answers.
 * @param {Element} element
 * @param {Widget[]} widgets
 * @param {Set<string>} inputs
 * @param {boolean} isOneThing It is a control, or looks like one.
 */
export function claim(element, widgets, inputs, isOneThing) {
  const answered = POINTER_INPUTS.filter((input) => inputs.has(input));
  if (widgets.every((each) => each.isUnseen) && answered.some((input) => input !== "hover")) {
    const box = element.getBoundingClientRect();
    if (box.width < 4 || box.height < 4) {
      return widgets;
    }
    const name = statedName(element) || asName(widgets.map((each) => each.shown).join(" "));
    const tooltip = asName(element.getAttribute("title") ?? "");
    const id = name || tooltip ? "" : isVeil(element) ? BACKDROP : hintOf(element);
    widgets = [widget("button", element, { name, tooltip, id })];
  }
  const own = widgets.find((each) => each.element === element && !isContent(each) && each.children.length === 0);
  const parts = answered.length ? everyWidget(widgets) : [];
  for (const input of answered) {
    const isHopeless = input === "click" && own && own.actions.size > 0;
    (isHopeless ? [] : own ? [own] : takers(parts, input, isOneThing)).forEach((taker) => taker.actions.add(input));
    parts.forEach((part) => (part.claimed ??= new Set()).add(input));
  }
  if (inputs.has("key") && element.getAttribute("tabindex") === "0" && widgets.length === 1 && isContent(widgets[0])) {
    widgets[0].actions.add("press-enter");
  }
  return widgets;
}
