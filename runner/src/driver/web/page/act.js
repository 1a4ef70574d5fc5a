// The page's part in an event. The input itself comes from the driver.
import { frames } from "./describe.js";
import { announceChange, fill, formOf, prepareTyping, wantingFields } from "./forms.js";
import { real } from "./native.js";
import { extentOf, faceOf, pointOn, pointOutside } from "./reach.js";
import { latest } from "./read.js";
import { signsOf } from "./signs.js";
import { elementAt, lineage } from "./tree.js";
import { survey } from "./walk.js";

/** @typedef {import("./widget.js").Widget} Widget */

const SHORT_DRAG = { x: 60, y: 40 };

/** The widget that the event under way is for. @type {Widget | undefined} */
let target;
/** @type {import("./forms.js").Field[]} */
let unfilled = [];

/**
 * Finds a widget of the latest reading. If the path leads into a frame, gives that and the rest of the path.
 * @param {number[]} path
 * @param {boolean} locates Whether to give its point too, which saves a question.
 */
export function choose(path, locates) {
  target = latest.windows[path[0]];
  for (let depth = 1; target && depth < path.length; depth++) {
    if (target.props.class === "frame") {
      return { frame: frames.get(target.element), path: [0, ...path.slice(depth + 1)] };
    }
    target = target.children[path[depth]];
  }
  unfilled = target ? wantingFields(formOf(target.element)) : [];
  if (!target?.element.isConnected || target.element.matches(":disabled")) {
    return null;
  }
  return locates ? { point: locate(false) ?? null } : {};
}

/**
 * The part of the screen that a widget of the latest reading takes, or its frame. With no path it is the whole screen.
 * @param {number[]} path
 */
export function screenBox(path) {
  let found = latest.windows[path[0]];
  for (const index of path.slice(1)) {
    found = found?.props.class === "frame" ? found : found?.children[index];
  }
  const isWhole = !path.length || found?.role === "window";
  const box = isWhole ? new DOMRect(0, 0, innerWidth, innerHeight) : found && extentOf(found);
  if (!box) {
    return null;
  }
  const [x, y] = [Math.max(Math.floor(box.left), 0), Math.max(Math.floor(box.top), 0)];
  const [right, bottom] = [Math.min(Math.ceil(box.right), innerWidth), Math.min(Math.ceil(box.bottom), innerHeight)];
  return right > x && bottom > y ? { x, y, width: right - x, height: bottom - y } : null;
}

/** @param {boolean} isOutside */
export function locate(isOutside) {
  return target && (isOutside ? pointOutside(target.element, latest.windows) : pointOn(target, survey.covers));
}

/**
 * Where a point of the chosen frame is in this document, if nothing lies over it.
 * @param {{x: number, y: number}} point
 */
export function locateInFrame({ x, y }) {
  const frame = target?.element;
  if (!frame) {
    return null;
  }
  const style = real.getComputedStyle(frame);
  const outer = () => {
    const box = frame.getBoundingClientRect();
    const inset = [frame.clientLeft + parseFloat(style.paddingLeft), frame.clientTop + parseFloat(style.paddingTop)];
    return { x: box.left + inset[0] + x, y: box.top + inset[1] + y };
  };
  if (elementAt(outer()) !== frame) {
    frame.scrollIntoView({ block: y < frame.clientHeight / 2 ? "start" : "end", behavior: "instant" });
  }
  return elementAt(outer()) === frame ? outer() : null;
}

/** @param {boolean} isEnter */
export function signs(isEnter) {
  return target && signsOf(target, latest.windows, isEnter);
}

export function shortcut() {
  return target?.props.shortcut ?? "";
}

/**
 * How far to drag the target from a point: onto a place that takes drops, past its next neighbour, or a little way.
 * @param {{x: number, y: number}} point
 */
export function dropOffset({ x, y }) {
  const own = target ? lineage(target.element) : [];
  const isHandle =
    own[0]?.localName === "canvas" || (own[0] && real.getComputedStyle(own[0]).cursor.endsWith("resize"));
  const piece = own.find(
    (each) => each.nextElementSibling?.localName === each.localName && each.matches("[class], [draggable], li, tr"),
  );
  const zone = survey.dropZones.find((each) => !own.includes(each));
  const box = isHandle ? undefined : (zone ?? piece?.nextElementSibling)?.getBoundingClientRect();
  const share = zone ? 0.5 : 0.8;
  return box ? { x: box.left + share * box.width - x, y: box.top + share * box.height - y } : SHORT_DRAG;
}

/** Says whether that has scrolled the page. */
export function focusTarget() {
  const top = target?.element.getBoundingClientRect().top;
  const focusable = target && lineage(target.element).find((each) => each instanceof HTMLElement && each.tabIndex >= 0);
  /** @type {HTMLElement | undefined} */ (target?.role === "text-field" ? target.element : focusable)?.focus();
  return top !== target?.element.getBoundingClientRect().top;
}

/**
 * Says whether keys must follow.
 * @param {string} text
 */
export function beginTyping(text) {
  return target !== undefined && target.element.isConnected && prepareTyping(target.element, text);
}

/** Chooses an option of a native list, whose pop-up input cannot reach. Says whether the target is one. */
export function selectOption() {
  if (!(target?.element instanceof HTMLOptionElement)) {
    return false;
  }
  const select = /** @type {HTMLSelectElement} */ (faceOf(target));
  select.focus();
  select.selectedIndex = target.element.index;
  announceChange(select);
  return true;
}

/**
 * Fills the next field of the target's form. Gives what must be typed into it, or null if none is left.
 * @param {import("./forms.js").SampleFile[]} files
 */
export function fillNext(files) {
  const field = unfilled.shift();
  return field ? fill(field, files) : null;
}

/**
 * Whether the pointer has come to rest on something else than what it was used on, by a change in the page.
 * @param {{x: number, y: number}} point
 */
export function hasStrayed(point) {
  const hit = elementAt(point);
  return !(
    target &&
    hit &&
    (lineage(hit).includes(faceOf(target)) || lineage(faceOf(target)).slice(0, 3).includes(hit))
  );
}
