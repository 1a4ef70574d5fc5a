// One reading of the document, as windows.
import { BACKDROP } from "./claims.js";
import { fleetingLabels } from "./fleeting.js";
import { isHeardFrom } from "./listeners.js";
import { hasDarkMode, isDark, respondsToWidth } from "./media.js";
import { markBlocked, markCovered } from "./reach.js";
import { isLocked, isScrollingFollowed, scrollable } from "./scroll.js";
import { hasStoredSomething } from "./storing.js";
import { survey, walk } from "./walk.js";
import { asName, everyWidget, offersActions, widget } from "./widget.js";

/** @typedef {import("./widget.js").Widget} Widget */

const ROW = "li, tr, [role=listitem], [role=row]";
const TEXTS = ["label", "list-item", "cell"];

const FULL_WIDTH = 1280;

export const latest = {
  /** The page, then its dialogs. @type {Widget[]} */
  windows: [],
  /** What floats and was there from the first, which are part of the layout. @type {WeakSet<Element> | undefined} */
  fixtures: undefined,
};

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
  latest.fixtures ??= new WeakSet([
    ...layers.map((layer) => layer.element),
    ...survey.covers.filter((cover) => everyWidget(widgets).some((each) => cover.contains(each.element))),
  ]);
  const opened = layers.filter((layer) => !latest.fixtures?.has(layer.element) && offersActions(layer.children));
  const nested = new Set(opened.flatMap((layer) => everyWidget(layer.children)));
  opened
    .filter((layer) => !nested.has(layer))
    .forEach((layer) => layer.actions.add("press-escape").add("click-outside"));
  return opened.length > 0;
}

/** The page before the first is not the application's. */
export function canGoBack() {
  return Boolean(/** @type {any} */ (window).navigation?.canGoBack);
}

/**
 * @param {Widget} page
 * @param {Widget[]} dialogs
 */
function offerPageActions(page, dialogs) {
  const top = document.body ?? document;
  dialogs.length === 0 && isHeardFrom(top, "key") && page.actions.add("press-escape");
  // Unlike one for clicks, such a listener is not there to close pop-ups.
  if (isHeardFrom(top, "double-click")) {
    const texts = everyWidget(page.children).filter((each) => TEXTS.includes(each.role) && !each.isUnseen);
    const firsts = new Map(texts.reverse().map((text) => [text.element.closest(ROW), text]));
    firsts.forEach((text, row) => row && text.actions.add("double-click"));
  }
  const front = dialogs.at(-1) ?? page;
  if (scrollable(survey.panes).length > 0) {
    isScrollingFollowed() && front.actions.add("scroll");
    survey.noPixels || front.actions.add("page-down");
  }
  const stops = everyWidget(front.children).filter(
    (each) => each.actions.size > 0 && Reflect.get(each.element, "tabIndex") >= 0,
  );
  stops.length > 1 && front.actions.add("tab-through");
  canGoBack() && page.actions.add("back");
  hasStoredSomething() && page.actions.add("reload");
}

/** @param {string | null} origin The application's own. */
export function read(origin) {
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
    stuck.forEach((each) => (each.props.enabled = false));
    page.props.locked = isLocked();
    markCovered(
      page.children,
      survey.covers.filter((cover) => latest.fixtures?.has(cover)),
    );
  }
  for (const root of latest.windows) {
    const usable = everyWidget(root.children).filter((each) => each.actions.size > 0 && each.role !== "layer");
    root.props.blocked = dialogs.length > 0 && usable.length > 0 && usable.every((each) => each.props.blocked);
    root.props["real-input"] = true;
    // A page of another site, such as one to log in on, is not the application's to test.
    if (
      window === top &&
      origin &&
      location.protocol.startsWith("http") &&
      location.origin !== origin &&
      !location.hostname.endsWith(".localhost")
    ) {
      root.props.foreign = true;
      usable.forEach((each) => (each.props.skipped = [...each.actions].join(" ")));
    }
  }
  dialogs.forEach((dialog) => (dialog.props.modal ||= page.props.blocked));
  offerPageActions(page, dialogs);
  if (origin && window === top && dialogs.length === 0) {
    const sizes = innerWidth < FULL_WIDTH ? ["restore"] : respondsToWidth() ? ["shrink", "narrow"] : [];
    const schemes = isDark() ? ["lighten"] : hasDarkMode() ? ["darken"] : [];
    [...sizes, ...schemes].forEach((action) => page.actions.add(action));
  }
  page.children.push(...fleetingLabels(latest.windows));
  return latest.windows;
}
