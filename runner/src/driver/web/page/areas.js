// Where the widgets are on the screen, so that each pixel can be laid at one's door.
import { real } from "./native.js";
import { faceOf } from "./reach.js";
import { elementAt, lineage } from "./tree.js";

/** @typedef {import("./widget.js").Widget} Widget */
/** @typedef {import("./walk.js").Clip} Clip */

/** @param {Widget} each */
function drawnBox(each) {
  const range = document.createRange();
  const texts = (each.texts ?? []).map(({ node }) => (range.selectNodeContents(node), range.getBoundingClientRect()));
  const own = each.text ? [] : [faceOf(each).getBoundingClientRect()];
  const boxes = [...own, ...(each.role === "label" ? texts : [])].filter((box) => box.width > 0 && box.height > 0);
  const [left, top] = [Math.min(...boxes.map((box) => box.left)), Math.min(...boxes.map((box) => box.top))];
  const [right, bottom] = [Math.max(...boxes.map((box) => box.right)), Math.max(...boxes.map((box) => box.bottom))];
  return boxes.length ? { left, top, right, bottom } : undefined;
}

/**
 * The part of a box that the panes around its element let show.
 * @param {Clip} box
 * @param {Element} element
 * @param {boolean} isInside The box is that of a text in the element.
 */
function withinPanes(box, element, isInside) {
  const seen = { ...box };
  let isFree = false;
  lineage(element).forEach((pane, depth) => {
    const style = real.getComputedStyle(pane);
    const isPane = style.overflow !== "visible" && style.display !== "inline" && !pane.matches("html, body");
    if (isPane && !isFree && (depth > 0 || isInside)) {
      const { left, top, right, bottom } = pane.getBoundingClientRect();
      [seen.left, seen.top] = [Math.max(seen.left, left), Math.max(seen.top, top)];
      [seen.right, seen.bottom] = [Math.min(seen.right, right), Math.min(seen.bottom, bottom)];
    }
    isFree ||= style.position === "fixed";
  });
  return seen;
}

/**
 * @param {Clip} box
 * @param {Element} element
 */
function isObscured({ left, top, right, bottom }, element) {
  const points = [top + 1, bottom - 1].flatMap((y) => [left + 1, right - 1].map((x) => ({ x, y })));
  const isStranger = (/** @type {Element | null} */ hit) =>
    hit && !lineage(hit).includes(element) && !lineage(element).includes(hit);
  return points.some((point) => isStranger(elementAt(point)));
}

/**
 * As JSON.
 * @param {Widget[]} windows
 * @param {{start: number, end: number}} rows Where the screens differ. What has moved and left no trace was hidden.
 */
export function areasOf(windows, rows) {
  /** @type {string[]} */
  const areas = [];
  /** @type {(each: Widget, path: number[]) => void} */
  const add = (each, path) => {
    const isPage = each.role === "window";
    const page = {
      left: -scrollX,
      top: -scrollY,
      right: innerWidth,
      bottom: Math.max(innerHeight, document.documentElement.scrollHeight - scrollY),
    };
    const box = isPage ? page : each.element.isConnected && !each.element.matches("option") && drawnBox(each);
    if (box) {
      const isNear = !isPage && box.bottom > 0 && box.top < innerHeight;
      const seen = isNear ? withinPanes(box, faceOf(each), Boolean(each.text)) : box;
      const size = { width: Math.max(seen.right - seen.left, 0), height: Math.max(seen.bottom - seen.top, 0) };
      const rect = real.stringify({ x: seen.left, y: seen.top, ...size });
      const isUnchanged = seen.bottom <= rows.start || seen.top >= rows.end;
      const mayBeHidden = isPage || (isNear && (isUnchanged || isObscured(seen, faceOf(each))));
      areas.push(`{"path":[${path}],"rect":${rect},"isObscured":${mayBeHidden}}`);
    }
    each.children.forEach((child, index) => add(child, [...path, index]));
  };
  windows.forEach((root, index) => add(root, [index]));
  return `[${areas}]`;
}
