// Whether the pointer can get at a widget, and where.
import { real } from "./native.js";
import { bringIntoView } from "./scroll.js";
import { elementAt, lineage, shadowOf } from "./tree.js";
import { asName, everyWidget } from "./widget.js";

/** @typedef {import("./widget.js").Widget} Widget */
/** @typedef {{x: number, y: number}} Point */

/** Where in a box to try, as shares of its width and height. */
const SPOTS = [
  [0.5, 0.5],
  [0.15, 0.5],
  [0.85, 0.5],
  [0.5, 0.15],
  [0.5, 0.85],
  [0.03, 0.1],
  [0.97, 0.9],
];
/** A cover over this share of the screen keeps the pointer from whatever could be scrolled under it. */
const VEIL_SHARE = 0.85;
const FAR_OFF = 900;

/**
 * The element that is drawn for a widget.
 * @param {Widget} target
 */
export function faceOf({ element }) {
  if (element instanceof HTMLOptionElement) {
    return element.closest("select") ?? element;
  }
  const box = element.getBoundingClientRect();
  const isHidden = box.width <= 2 || box.right <= 0 || real.getComputedStyle(element).pointerEvents === "none";
  const labels = element instanceof HTMLInputElement && isHidden ? [...(element.labels ?? [])] : [];
  return labels.find((label) => label.checkVisibility()) ?? element;
}

/** @param {Widget} target */
export function boxOf(target) {
  const range = target.text && document.createRange();
  target.text && range?.selectNodeContents(target.text);
  const face = faceOf(target);
  // A form's field that is named "children" would hide that property.
  const children = Reflect.get(Element.prototype, "children", face);
  const boxes = [range, face, ...children].flatMap((part) => [...(part?.getClientRects() ?? [])].slice(0, 2));
  // A text that an icon stands for is often pushed far off the page.
  const drawn = boxes.find((box) => box.width > 0 && box.height > 0 && box.right > -FAR_OFF);
  return drawn ?? face.getBoundingClientRect();
}

/**
 * All that a widget takes up. A dialog's element is often its backdrop too, so that goes by what it holds.
 * @param {Widget} target
 */
export function extentOf(target) {
  const parts = target.children.length && isVeil(target.element) ? everyWidget(target.children) : [target];
  const boxes = parts
    .filter((part) => parts.length === 1 || !isVeil(part.element))
    .flatMap((part) => [boxOf(part), ...(part.text ? [] : [faceOf(part).getBoundingClientRect()])])
    .filter((box) => box.width > 0 && box.height > 0);
  const [left, top] = [Math.min(...boxes.map((box) => box.left)), Math.min(...boxes.map((box) => box.top))];
  const [right, bottom] = [Math.max(...boxes.map((box) => box.right)), Math.max(...boxes.map((box) => box.bottom))];
  return boxes.length ? new DOMRect(left, top, right - left, bottom - top) : undefined;
}

/**
 * The spots of a box that are on the screen.
 * @param {DOMRect} box
 * @returns {Point[]}
 */
function spotsIn(box) {
  const [left, top] = [Math.max(box.left, 0), Math.max(box.top, 0)];
  const [width, height] = [Math.min(box.right, innerWidth) - left, Math.min(box.bottom, innerHeight) - top];
  return width > 0 && height > 0 ? SPOTS.map(([x, y]) => ({ x: left + x * width, y: top + y * height })) : [];
}

/**
 * The outermost floating element that lies over `face` at a point. A decoration within its bounds is none.
 * @param {Element} face
 * @param {Point} point
 * @param {Set<Element>} covers
 */
function coverAt(face, point, covers) {
  const hit = elementAt(point);
  const [own, over] = [lineage(face), hit ? lineage(hit) : []];
  const { width, height } = face.getBoundingClientRect();
  const isDecoration = (/** @type {Element} */ cover) => {
    const box = cover.getBoundingClientRect();
    return box.width <= width + 16 && box.height <= height + 16 && own[1]?.contains(cover);
  };
  return over.includes(face)
    ? undefined
    : over.findLast((each) => covers.has(each) && !own.includes(each) && !isDecoration(each));
}

/** @param {Element} cover */
export function isVeil(cover) {
  const box = cover.getBoundingClientRect();
  return box.width * box.height >= VEIL_SHARE * innerWidth * innerHeight;
}

/** @param {Element} element */
function isPinned(element) {
  return lineage(element).some((each) => real.getComputedStyle(each).position === "fixed");
}

/**
 * Marks the widgets that something lies over. Gives those of them that nothing in sight keeps from being used.
 * @param {Widget[]} widgets
 * @param {Element[]} floating
 */
export function markBlocked(widgets, floating) {
  const all = everyWidget(widgets);
  const modal = floating.findLast((cover) => cover.matches("dialog:modal"));
  const covers = new Set(floating);
  const boxes = floating.map((cover) => cover.getBoundingClientRect());
  const canScroll = document.documentElement.scrollHeight > innerHeight;
  const witnesses = floating.some(isVeil) ? all.filter((each) => each.role === "label").slice(0, 5) : [];
  const usable = all.filter((each) => each.actions.size > 0 && each.role !== "dialog" && each.role !== "layer");
  /** @type {Widget[]} */
  const offScreen = [];
  /** @type {Widget[]} */
  const stuck = [];
  /** @type {Element | undefined} */
  let veil;
  for (const each of [...usable, ...witnesses]) {
    const [face, box] = [faceOf(each), boxOf(each)];
    const spots = spotsIn(box);
    const isInert = (modal && !lineage(face).includes(modal)) || face.closest("[inert]");
    const isNear = boxes.some(
      (cover) => cover.left < box.right && cover.right > box.left && cover.top < box.bottom && cover.bottom > box.top,
    );
    const cover = isNear && spots.length ? coverAt(face, spots[0], covers) : undefined;
    const isCovered = cover && spots.slice(1, 5).every((spot) => coverAt(face, spot, covers));
    // A page can be scrolled out from under its header or its footer.
    const isBar =
      cover &&
      canScroll &&
      !isVeil(cover) &&
      isPinned(cover) &&
      cover.getBoundingClientRect().width > 0.9 * innerWidth &&
      !isPinned(face);
    veil ??= isCovered && isVeil(cover) ? cover : undefined;
    if (each.actions.size > 0) {
      each.props.blocked = Boolean(
        isInert ||
        each.props["cut-away"] ||
        (isCovered && !isBar) ||
        real.getComputedStyle(face).pointerEvents === "none",
      );
      spots.length || offScreen.push(each);
      if (each.props.blocked && !each.props["cut-away"] && !(isCovered && showsSomething(cover, all))) {
        stuck.push(each);
      }
    }
  }
  for (const each of veil ? offScreen : []) {
    each.props.blocked ||= !isPinned(faceOf(each)) && !(veil && lineage(faceOf(each)).includes(veil));
  }
  return stuck;
}

/**
 * Marks the controls and texts that stay under a lasting part of the page, however far that is scrolled.
 * @param {Widget[]} widgets
 * @param {Element[]} fixtures
 */
export function markCovered(widgets, fixtures) {
  const toGo = Math.max(document.documentElement.scrollHeight - innerHeight - scrollY, 0);
  const covers = fixtures.filter((cover) => !isVeil(cover) && real.getComputedStyle(cover).pointerEvents !== "none");
  const boxes = covers.map((cover) => cover.getBoundingClientRect());
  const matters = (/** @type {Widget} */ each) =>
    each.role === "label" || (each.actions.size > 0 && each.role !== "layer");
  for (const each of covers.length > 0 ? everyWidget(widgets).filter(matters) : []) {
    const [face, box] = [faceOf(each), boxOf(each)];
    const isUnder = (/** @type {Element} */ cover, /** @type {number} */ index) => {
      const { left, top, right, bottom } = boxes[index];
      if (box.left < left - 1 || box.right > right + 1 || box.height === 0 || lineage(face).includes(cover)) {
        return false;
      }
      const isBar = isPinned(cover) && !isPinned(face) && !isInAPane(face);
      // Scrolling takes it away from a bar at the bottom only as far as the page goes on.
      const shift = !isBar ? 0 : bottom >= innerHeight - 1 ? -toGo : top <= 1 ? scrollY : toGo + scrollY > 0 ? NaN : 0;
      const isWithin = box.top + shift >= top - 1 && (box.bottom + shift <= bottom + 1 || (isBar && shift < 0));
      const spots = shift === 0 ? spotsIn(box) : [];
      return (
        isWithin && (shift !== 0 || (spots.length > 0 && spots.every((spot) => coverAt(face, spot, new Set([cover])))))
      );
    };
    const cover = covers.find(isUnder);
    if (cover && showsSomething(cover, everyWidget(widgets))) {
      each.props.covered = asName(cover.textContent ?? "") || "a panel";
      each.props.blocked ||= each.actions.size > 0;
    }
  }
}

/** @param {Element} element */
function isInAPane(element) {
  return lineage(element).some(
    (each) => !each.matches("html, body") && /auto|scroll/.test(real.getComputedStyle(each).overflowY),
  );
}

/**
 * @param {Element} cover
 * @param {Widget[]} widgets
 */
function showsSomething(cover, widgets) {
  return Boolean(shadowOf(cover)) || widgets.some((each) => cover.contains(each.element));
}

/**
 * Scrolls a widget into view if need be, and gives the best point to use it at. There is none if it is covered.
 * @param {Widget} target
 * @param {Element[]} floating
 */
export function pointOn(target, floating) {
  const face = faceOf(target);
  const others = new Set(
    everyWidget(target.children)
      .filter((each) => each.actions.size > 0)
      .map(faceOf),
  );
  const hits = (/** @type {Point} */ point) => {
    const hit = elementAt(point);
    const over = hit ? lineage(hit) : [];
    return over.includes(face) && !over.some((each) => each !== face && others.has(each));
  };
  const [middle] = spotsIn(boxOf(target));
  if (!middle || !hits(middle)) {
    bringIntoView(face);
  }
  const spots = spotsIn(boxOf(target));
  return spots.find(hits) ?? spots.find((point) => !coverAt(face, point, new Set(floating)));
}

/**
 * A point outside an element at which a click uses nothing else.
 * @param {Element} element
 * @param {Widget[]} widgets
 */
export function pointOutside(element, widgets) {
  const controls = new Set(
    everyWidget(widgets)
      .filter((each) => each.actions.size > 0 && !["window", "dialog", "layer"].includes(each.role))
      .map(faceOf),
  );
  const shares = [0.98, 0.02, 0.7, 0.3, 0.5];
  const points = shares.flatMap((y) => shares.map((x) => ({ x: x * (innerWidth - 20), y: y * innerHeight })));
  return points.find((point) => {
    const hit = elementAt(point);
    // A dialog's backdrop is often the dialog's own element.
    const isInside = hit !== element && hit && lineage(hit).includes(element) && !isVeil(hit);
    const isOnIt = hit === element && !isVeil(element) && !element.matches(":modal");
    return (
      hit &&
      !isInside &&
      !isOnIt &&
      !hit.matches("iframe, label") &&
      !lineage(hit).some((each) => controls.has(each) && !isVeil(each))
    );
  });
}
