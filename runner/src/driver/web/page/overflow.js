// What lies beyond the edge of the box around it: a menu that is cut off, or the spare rows of a virtual list.
import { everyWidget } from "./widget.js";

/** @typedef {import("./widget.js").Widget} Widget */
/** @typedef {import("./walk.js").Clip} Clip */

/** With less than this share of it in sight, a thing cannot be used. */
const LEAST_SHARE_SEEN = 0.25;
/** A list is virtual if its rows take up less than this share of what it scrolls through. */
const SHARE_OF_A_VIRTUAL_LIST = 0.6;
const EVERYWHERE = { left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity };

/**
 * What of an element's absolutely placed descendants can show. They escape all boxes within the one that places them.
 * @param {import("./walk.js").Flow} style
 * @param {DOMRect} box
 * @param {{clip: Clip, reach: Clip}} outer
 * @returns {Clip}
 */
export function reachWithin(style, box, outer) {
  if (/auto|scroll/.test(style.overflow) || style.position === "fixed") {
    return EVERYWHERE;
  }
  if (style.position === "static" && style.computed.transform === "none") {
    return outer.reach;
  }
  const around = style.position === "absolute" ? outer.reach : outer.clip;
  const isCutting = /^(hidden|clip)$/.test(style.overflow) && style.display !== "inline";
  const { left, top, right, bottom } = isCutting ? box : EVERYWHERE;
  const [far, low] = [Math.min(around.right, right), Math.min(around.bottom, bottom)];
  return { left: Math.max(around.left, left), top: Math.max(around.top, top), right: far, bottom: low };
}

/**
 * @param {DOMRect} box
 * @param {Clip} reach
 */
export function isCutAway(box, reach) {
  const width = Math.max(Math.min(box.right, reach.right) - Math.max(box.left, reach.left), 0);
  const height = Math.max(Math.min(box.bottom, reach.bottom) - Math.max(box.top, reach.top), 0);
  // What is larger than its box is a sheet that a script moves about, as a map is.
  const isSheet = width * height > 0.5 * (reach.right - reach.left) * (reach.bottom - reach.top);
  return width * height < LEAST_SHARE_SEEN * box.width * box.height && !isSheet;
}

/**
 * @param {DOMRect} box
 * @param {DOMRect} pane
 */
function isBeyond(box, pane) {
  return box.height > 0 && (box.bottom <= pane.top + 1 || box.top >= pane.bottom - 1);
}

/**
 * For a row that its list has placed by itself.
 * @param {Widget[]} widgets
 * @param {Element} row
 * @param {DOMRect} box
 * @param {Element} pane
 */
export function markIfSpare(widgets, row, box, pane) {
  const isOneOfMany = (row.parentElement?.childElementCount ?? 0) > 2 && pane !== document.documentElement;
  if (isOneOfMany && pane.scrollHeight > pane.clientHeight && isBeyond(box, pane.getBoundingClientRect())) {
    widgets.forEach((each) => (each.props.spare = true));
  }
}

/**
 * For a pane whose rows flow between two spacers.
 * @param {Widget[]} widgets
 * @param {Element} pane
 * @param {DOMRect} box
 */
export function markSpareRows(widgets, pane, box) {
  const all = pane.scrollHeight > 2 * pane.clientHeight ? everyWidget(widgets) : [];
  const leaves = all.filter((each) => each.children.length === 0).map((each) => each.element.getBoundingClientRect());
  const drawn = leaves.filter((leaf) => leaf.height > 0);
  const extent =
    drawn.reduce((low, leaf) => Math.max(low, leaf.bottom), -Infinity) -
    drawn.reduce((high, leaf) => Math.min(high, leaf.top), Infinity);
  if (drawn.length > 2 && extent < SHARE_OF_A_VIRTUAL_LIST * pane.scrollHeight) {
    all
      .filter((each) => isBeyond(each.element.getBoundingClientRect(), box))
      .forEach((each) => (each.props.spare = true));
  }
}
