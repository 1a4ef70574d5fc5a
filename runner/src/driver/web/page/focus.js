// Where the keyboard's focus is, and where Tab takes it.
import { frame, pause } from "./settle.js";
import { lineage, shadowOf } from "./tree.js";
import { everyWidget } from "./widget.js";

/** @typedef {import("./widget.js").Widget} Widget */

/** The elements that Tab has come to in this step, in order. @type {{stops: Element[], hasGoneRound: boolean}} */
const tabbing = { stops: [], hasGoneRound: false };

function focusedElement() {
  let found = document.activeElement;
  for (let inner = found; inner; inner = shadowOf(inner)?.activeElement ?? null) {
    found = inner;
  }
  return found === document.body || found === document.documentElement ? null : found;
}

export function forgetTabStops() {
  Object.assign(tabbing, { stops: [], hasGoneRound: false });
}

/** The next Tab goes to the first control of a page, wherever the last click was. */
export function beginTabbing() {
  const start = document.createElement("span");
  start.tabIndex = -1;
  start.style.position = "fixed";
  document.body?.prepend(start);
  start.focus({ preventScroll: true });
  start.remove();
}

/**
 * Says whether Tab has more to reach. A date's field takes several presses, and a frame any number.
 * @param {number} time
 */
export async function noteTabStop(time) {
  // The key may have scrolled, and a page hears of that only with a frame.
  await frame();
  await pause(time);
  const element = focusedElement();
  const isNew = element !== null && !tabbing.stops.includes(element);
  const hasParts =
    element === tabbing.stops.at(-1) &&
    element.matches("iframe, video, audio, input[type*=date], input[type=time], input[type=month], input[type=week]");
  isNew && tabbing.stops.push(element);
  tabbing.hasGoneRound = !isNew && !hasParts;
  return !tabbing.hasGoneRound;
}

/** @param {Widget[]} windows */
export function markFocus(windows) {
  const controls = new Map(
    everyWidget(windows)
      .filter((each) => each.actions.size > 0 && !["window", "dialog", "layer"].includes(each.role))
      .reverse()
      .map((each) => [each.element, each]),
  );
  const ownerOf = (/** @type {Element} */ element) => controls.get(element) ?? controls.get(lineage(element)[1]);
  const element = focusedElement();
  const owner = element && ownerOf(element);
  if (owner) {
    owner.props.focused = true;
  }
  tabbing.stops.forEach((stop, index) => {
    const reached = ownerOf(stop);
    if (reached) {
      reached.props["tab-stop"] ??= index + 1;
    }
  });
  windows.forEach((root) => (root.props["tab-stop"] = tabbing.hasGoneRound ? 0 : undefined));
}
