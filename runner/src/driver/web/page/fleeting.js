// A message that comes and goes within one step, such as a toast, is read as if it had stayed.
import { attempt } from "./native.js";
import { walk } from "./walk.js";
import { bounded, everyWidget, tidy, widget } from "./widget.js";

/** @typedef {import("./widget.js").Widget} Widget */
/** Texts by their words, so that a clock is always the same one. @typedef {Map<string, string>} Texts */

const MAX_GLIMPSES = 4;

/** @type {{atStart: Texts, glimpses: Texts[], latest: Texts}} */
const shownTexts = { atStart: new Map(), glimpses: [], latest: new Map() };

/**
 * @param {Widget[]} widgets
 * @returns {Texts}
 */
function textsOf(widgets) {
  const texts = everyWidget(widgets).flatMap((each) => (!each.isUnseen && tidy(each.shown)) || []);
  return new Map(texts.map((text) => [text.replace(/\S*\d\S*/g, "#"), text]));
}

export function forgetGlimpses() {
  Object.assign(shownTexts, { atStart: shownTexts.latest, glimpses: [] });
}

/** Notes what the page shows, before a long timer may take it away. */
export function glimpse() {
  if (shownTexts.glimpses.length < MAX_GLIMPSES) {
    shownTexts.glimpses.unshift(textsOf(attempt(walk, [])));
  }
}

/**
 * A text that gave way to another was a placeholder, such as "Loading", and does not count.
 * @param {Widget[]} windows
 */
export function fleetingLabels(windows) {
  const { atStart, glimpses } = shownTexts;
  const latest = (shownTexts.latest = textsOf(windows));
  /** @type {(texts: Texts, others: Texts) => string[]} */
  const news = (texts, others) =>
    [...texts].filter(([words]) => !atStart.has(words) && !others.has(words)).map(([, text]) => text);
  const last = glimpses.find((texts) => news(texts, latest).length > 0);
  const gone = last && news(latest, last).length === 0 ? news(last, latest) : [];
  return gone.map((text) => widget("label", document.createElement("span"), { text: bounded(text) }));
}
