// Some pages show or load a part only when it is scrolled to.
import { real, wrap } from "./native.js";
import { frame } from "./settle.js";
import { lineage } from "./tree.js";

const MAX_SCREENS = 10;
const STRIDE = 0.8;
const PAGE = 0.9;
const SLACK = 100;
/** Less than this below an edge is a margin. */
const LEAST_HIDDEN = 8;

let followsScrolling = false;
/** A library may draw scroll bars of its own. @type {WeakSet<object>} */
const listensForWheel = new WeakSet();

export function watchScrolling() {
  wrap(IntersectionObserver.prototype, "observe", (call) => ((followsScrolling = true), call()));
  wrap(EventTarget.prototype, "addEventListener", (call, target, [type]) => {
    followsScrolling ||= type === "scroll";
    target && String(type).includes("wheel") && listensForWheel.add(target);
    return call();
  });
}

/**
 * Those of the page and some panes that have more below their edge, and that a person can scroll.
 * @param {Element[]} panes
 */
export function scrollable(panes) {
  const page = pageOverflow() === "hidden" ? [] : [document.scrollingElement ?? document.documentElement];
  return [...page, ...panes].filter((pane) => pane.scrollHeight - pane.scrollTop > pane.clientHeight + LEAST_HIDDEN);
}

/** Whether the application would notice a move. */
export function isScrollingFollowed() {
  return followsScrolling;
}

function pageOverflow() {
  const styles = [document.documentElement, document.body].flatMap((part) => (part ? real.getComputedStyle(part) : []));
  return styles.map((style) => style.overflowY).find((value) => value !== "visible");
}

/** Whether much of the page is below the edge, and a person cannot get there. */
export function isLocked() {
  return pageOverflow() === "hidden" && document.documentElement.scrollHeight > innerHeight + SLACK;
}

/**
 * Brings an element into view, but moves no pane that has neither a scroll bar nor a wheel.
 * @param {Element} element
 */
export function bringIntoView(element) {
  const isFixed = (/** @type {Element} */ pane) =>
    !pane.matches("html, body") && real.getComputedStyle(pane).overflow === "hidden" && !listensForWheel.has(pane);
  const places = lineage(element)
    .filter(isFixed)
    .map((pane) => ({ pane, left: pane.scrollLeft, top: pane.scrollTop }));
  element.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
  places.forEach(({ pane, left, top }) => pane.scroll({ left, top, behavior: "instant" }));
}

/** @param {Element[]} panes */
export async function pageDown(panes) {
  scrollable(panes).forEach((pane) => pane.scrollBy({ top: PAGE * pane.clientHeight, behavior: "instant" }));
  await frame();
}

/** @param {Element[]} panes */
export async function scrollDown(panes) {
  for (let screen = 0; screen < MAX_SCREENS && scrollable(panes).length > 0; screen++) {
    scrollable(panes).forEach((pane) => pane.scrollBy({ top: STRIDE * pane.clientHeight, behavior: "instant" }));
    await frame();
  }
}
