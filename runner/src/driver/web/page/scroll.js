// Some pages show or load a part only when it is scrolled to.
import { real, wrap } from "./native.js";
import { frame } from "./settle.js";

const MAX_SCREENS = 10;
const STRIDE = 0.8;
const SLACK = 100;

let followsScrolling = false;

export function watchScrolling() {
  wrap(IntersectionObserver.prototype, "observe", (call) => ((followsScrolling = true), call()));
  wrap(EventTarget.prototype, "addEventListener", (call, _, [type]) => {
    followsScrolling ||= type === "scroll";
    return call();
  });
}

/**
 * Those of the page and some panes that have more below their edge, if the application would notice a move.
 * @param {Element[]} panes
 */
export function scrollable(panes) {
  const all = [document.scrollingElement ?? document.documentElement, ...panes];
  return all.filter((pane) => followsScrolling && pane.scrollHeight - pane.scrollTop > pane.clientHeight + 1);
}

/** Whether much of the page is below the edge, and a person cannot get there. */
export function isLocked() {
  const styles = [document.documentElement, document.body].flatMap((part) => (part ? real.getComputedStyle(part) : []));
  const overflow = styles.map((style) => style.overflowY).find((value) => value !== "visible");
  return overflow === "hidden" && document.documentElement.scrollHeight > innerHeight + SLACK;
}

/** @param {Element[]} panes */
export async function scrollDown(panes) {
  for (let screen = 0; screen < MAX_SCREENS && scrollable(panes).length > 0; screen++) {
    scrollable(panes).forEach((pane) => pane.scrollBy({ top: STRIDE * pane.clientHeight, behavior: "instant" }));
    await frame();
  }
}
