// One reading of the document, as windows, in the form that the driver takes.
import { markDestructive } from "./caution.js";
import { BACKDROP } from "./claims.js";
import { listening } from "./listeners.js";
import { real } from "./native.js";
import { boxOf, markBlocked } from "./reach.js";
import { scrollable } from "./scroll.js";
import { survey, walk } from "./walk.js";
import { asName, bounded, everyWidget, offersActions, tidy, widget } from "./widget.js";

/** @typedef {import("./widget.js").Widget} Widget */

const TRANSPARENT = "rgba(0, 0, 0, 0)";
const LAYOUT_ROLES = ["group", "layer", "tool-bar", "tab-list", "window", "dialog"];

export const latest = {
  /** The page, then its dialogs. @type {Widget[]} */
  windows: [],
  /** The layers that were there from the first, which are part of the layout. @type {WeakSet<Element> | undefined} */
  fixtures: undefined,
};
/** The driver's names for the frames of frame elements. @type {WeakMap<Element, string>} */
export const frames = new WeakMap();
/** The numbers of the subtrees that the driver has, by their description. @type {Map<string, number>} */
export const sent = new Map();

/**
 * Takes the dialogs out, and what only screen readers see.
 * @param {Widget} parent
 * @param {Widget[]} dialogs
 */
function prune(parent, dialogs, hasDialog = everyWidget([parent]).some((each) => each.role === "dialog")) {
  // A frame's dialog stays within the frame.
  const isWindow = (/** @type {Widget} */ child) => child.role === "dialog" && window === top;
  dialogs.push(...parent.children.filter(isWindow));
  parent.children.forEach((child) => prune(child, dialogs, hasDialog));
  const isEmptied = (/** @type {Widget} */ child) =>
    ["group", "layer"].includes(child.role) && child.children.length === 0 && child.props.class !== "frame";
  // To click a dialog's backdrop is to click outside it.
  const isSpare = (/** @type {Widget} */ child) => child.isUnseen || (hasDialog && child.props.id === BACKDROP);
  parent.children = parent.children.filter((child) => !isWindow(child) && !isSpare(child) && !isEmptied(child));
  parent.children.filter((child) => child.role === "dialog").forEach((child) => (child.role = "layer"));
}

/**
 * Says whether any is open.
 * @param {Widget[]} widgets
 */
function offerToCloseLayers(widgets) {
  const layers = everyWidget(widgets).filter((each) => each.role === "layer");
  latest.fixtures ??= new WeakSet(layers.map((layer) => layer.element));
  const opened = layers.filter((layer) => !latest.fixtures?.has(layer.element) && offersActions(layer.children));
  const nested = new Set(opened.flatMap((layer) => everyWidget(layer.children)));
  opened
    .filter((layer) => !nested.has(layer))
    .forEach((layer) => layer.actions.add("press-escape").add("click-outside"));
  return opened.length > 0;
}

/**
 * @param {boolean} isCautious
 * @param {string | null} origin The application's own.
 */
export function read(isCautious, origin) {
  const page = widget("window", document.documentElement, { name: asName(document.title) }, walk());
  page.props.partial = survey.isCut;
  /** @type {Widget[]} */
  const dialogs = [];
  prune(page, dialogs);
  latest.windows = [page, ...dialogs];
  const hasOpenLayer = offerToCloseLayers(latest.windows);
  const stuck = markBlocked(latest.windows, survey.covers);
  // What a backdrop that was left behind keeps from being used is as good as disabled.
  if (dialogs.length === 0 && !hasOpenLayer) {
    stuck.filter((each) => "enabled" in each.props).forEach((each) => (each.props.enabled = false));
  }
  for (const root of latest.windows) {
    const usable = everyWidget(root.children).filter((each) => each.actions.size > 0 && each.role !== "layer");
    root.props.blocked = dialogs.length > 0 && usable.length > 0 && usable.every((each) => each.props.blocked);
    root.props["real-input"] = true;
    isCautious && markDestructive(root);
    // A page of another site, such as one to log in on, is not the application's to test.
    if (
      window === top &&
      origin &&
      location.protocol.startsWith("http") &&
      location.origin !== origin &&
      !location.hostname.endsWith(".localhost")
    ) {
      usable.forEach((each) => (each.props.skipped = [...each.actions].join(" ")));
    }
  }
  dialogs.forEach((dialog) => (dialog.props.modal ||= page.props.blocked));
  if (
    dialogs.length === 0 &&
    [window, document, document.body].some((target) => target && listening(target).inputs.has("key"))
  ) {
    page.actions.add("press-escape");
  }
  if (scrollable(survey.panes).length > 0) {
    (dialogs.at(-1) ?? page).actions.add("scroll");
  }
  if (/** @type {any} */ (window).navigation?.canGoBack) {
    page.actions.add("back");
  }
  return latest.windows;
}

/** @param {Widget} each */
function looksOf(each) {
  // Where the pointer and the focus are depends on the way that each side came.
  if (LAYOUT_ROLES.includes(each.role) || each.element.matches("option, :hover, :focus")) {
    return {};
  }
  const style = real.getComputedStyle(each.element);
  const background = style.backgroundColor === TRANSPARENT ? "transparent" : style.backgroundColor;
  const font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily.split(",")[0]}`;
  return each.shown || each.props.text ? { background, font, foreground: style.color } : { background };
}

/**
 * Describes the subtrees that the driver lacks, children first, and gives the widget's number.
 * @param {Widget} each
 * @param {{left: number, top: number}} origin The corner of its parent.
 * @param {{next: number, frames: Record<string, number>, nodes: string[]}} reply
 * @returns {number}
 */
export function describe(each, origin, reply) {
  const isPage = each.role === "window";
  const box = isPage
    ? new DOMRect(-scrollX, -scrollY, innerWidth, innerHeight)
    : each.text
      ? boxOf(each)
      : each.element.getBoundingClientRect();
  const place = isPage ? [0, 0] : [box.left - origin.left, box.top - origin.top];
  const [x, y, width, height] = [...place, box.width, box.height].map(Math.round);
  const text = each.text ? bounded(tidy(each.shown)) : each.props.text;
  const geometry = each.element instanceof HTMLOptionElement ? {} : { x, y, width, height };
  /** @type {Record<string, string>} */
  const props = {};
  for (const [name, value] of Object.entries({ ...each.props, text, ...geometry, ...looksOf(each) })) {
    if (value !== undefined && value !== "" && (value !== false || name === "enabled" || name === "editable")) {
      props[name] = String(value).replace(/\p{Surrogate}/gu, "\ufffd");
    }
  }
  const framed = reply.frames[frames.get(each.element) ?? ""];
  const children =
    each.props.class === "frame" && framed ? [framed] : each.children.map((child) => describe(child, box, reply));
  const actions = [...each.actions].sort().map((action) => `"${action}"`);
  const description = `"${each.role}",${real.stringify(props)},[${actions}],[${children}]`;
  if (!sent.has(description)) {
    sent.set(description, reply.next);
    reply.nodes.push(`[${reply.next++},${description}]`);
  }
  return sent.get(description) ?? 0;
}
