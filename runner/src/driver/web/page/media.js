// Whether a page would notice that its window is narrower, or that its user prefers dark colours.
import { attempt, real, wrap } from "./native.js";
import { sheetOutlines } from "./sheets.js";

const DARK = "(prefers-color-scheme: dark)";
/** What scripts have asked `matchMedia`. @type {Set<string>} */
const mediaQueries = new Set();
let listensForSize = false;

export function watchMedia() {
  wrap(EventTarget.prototype, "addEventListener", (call, target, [type]) => {
    listensForSize ||=
      type === "resize" || (type === "change" && target instanceof MediaQueryList && target.media.includes("width"));
    return call();
  });
  wrap(window, "matchMedia", (call, _, [query]) => (mediaQueries.add(String(query)), call()));
}

/** @param {string} feature */
function asksAbout(feature) {
  const linked = [...document.querySelectorAll("link[media], style[media], source[media]")];
  const queries = [...mediaQueries, ...linked.map((each) => each.getAttribute("media") ?? "")];
  const isInASheet = () => sheetOutlines().some(({ media }) => media.includes(feature));
  return queries.some((query) => query.includes(feature)) || isInASheet();
}

export function respondsToWidth() {
  return listensForSize || window.onresize !== null || asksAbout("width");
}

export function hasDarkMode() {
  const schemes = attempt(() => real.getComputedStyle(document.documentElement).colorScheme, "");
  return asksAbout("prefers-color-scheme") || (schemes.includes("light") && schemes.includes("dark"));
}

export function isDark() {
  return real.matchMedia(DARK).matches;
}
