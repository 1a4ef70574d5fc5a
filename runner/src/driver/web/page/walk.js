// Turns what is drawn into widgets.
import { claim } from "./claims.js";
import { CONTAINERS, layer, plainContainer, unwrapped } from "./containers.js";
import { CONTROLS, MAX_MEMBERS } from "./controls.js";
import { hoverHosts } from "./hover.js";
import { listening } from "./listeners.js";
import { kindOf, roleOf, statedName } from "./names.js";
import { real } from "./native.js";
import { isCutAway, markIfSpare, markSpareRows, reachWithin } from "./overflow.js";
import { sketchesOf } from "./sketches.js";
import { childrenOf, shadowOf } from "./tree.js";
import { everyWidget, isContent, widget } from "./widget.js";

/** @typedef {import("./widget.js").Widget} Widget */
/** @typedef {{left: number, top: number, right: number, bottom: number}} Clip */
/** @typedef {{node: Text | Element, clip: Clip, plane: Element, frame?: Element}} Placed */
/** @typedef {ReturnType<typeof flowOf>} Flow */
/**
 * What an element inherits from those around it.
 * @typedef {object} Context
 * @property {Clip} clip Nothing outside it can be brought into view.
 * @property {Clip} reach The same, for what is out of the flow but placed within something.
 * @property {Element} [frame] The nearest element that is drawn as a box.
 * @property {Element} plane What it floats or scrolls with. It is meant to lie over things of another plane.
 * @property {import("./listeners.js").Delegation[]} delegations
 * @property {boolean} isPointable The pointer is a hand.
 * @property {boolean} isFrozen The whole page takes no pointer.
 * @property {boolean} isInControl
 * @property {boolean} isInTable
 * @property {boolean} isUnseen
 * @property {number} depth
 */

const UNDRAWN = new Set(["script", "style", "noscript", "template", "head", "defs", "title", "desc", "symbol"]);
const CHILDLESS = new Set(["select", "frame", "canvas", "img"]);
const SINGLE_CONTROLS = new Set(["button", "link", "tab", "option", "checkbox", "radio"]);
/** A bundle refuses deeper trees. */
const DEEPEST = 200;
const MAX_ELEMENTS = 50000;
const DRAGGING_CURSOR = /^(move|grab|.*-resize)$/;
const LEAST_LAYER = 24;
const NO_CLIP = { left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity };

/** What one walk gathers beside the widgets. */
export const survey = {
  /** Elements out of the flow, which may lie over others. @type {Element[]} */
  covers: [],
  /** Elements that scroll by themselves. @type {Element[]} */
  panes: [],
  /** @type {{element: Element, sketch: () => import("./sketches.js").Sketch}[]} */
  pictures: [],
  /** Elements that things can be dropped on. @type {Element[]} */
  dropZones: [],
  /** @type {Set<Element | null | undefined>} */
  hoverHosts: new Set(),
  elements: 0,
  isCut: false,
  /** What was thrown at an element that had to be left out. @type {string | undefined} */
  failure: undefined,
  noPixels: false,
};

/** The widgets of the document. */
export function walk() {
  Object.assign(survey, { covers: [], panes: [], pictures: [], dropZones: [], elements: 0, isCut: false });
  survey.failure = undefined;
  survey.hoverHosts = hoverHosts();
  const delegations = [window, document].flatMap((target) => listening(target).delegations);
  const flags = { isPointable: false, isFrozen: false, isInControl: false, isInTable: false, isUnseen: false };
  /** @type {Widget[]} */
  const widgets = [];
  if (document.documentElement) {
    const clip = { ...NO_CLIP, left: document.dir === "rtl" ? -Infinity : -scrollX, top: -scrollY };
    visit(
      document.documentElement,
      { clip, reach: NO_CLIP, plane: document.documentElement, delegations, depth: 0, ...flags },
      false,
      widgets,
    );
  }
  return widgets;
}

/**
 * The properties that a walk needs again and again. The browser works one out each time that it is asked.
 * @param {CSSStyleDeclaration} computed
 */
export function flowOf(computed) {
  const { display, position, visibility, overflow, cursor, pointerEvents } = computed;
  const [overflowX, overflowY = overflowX] = overflow.split(" ");
  return { display, position, visibility, overflow, overflowX, overflowY, cursor, pointerEvents, computed };
}

/**
 * @param {Element} element
 * @param {Flow} style
 * @param {Context} context
 * @param {Widget[]} found
 */
function visitChildren(element, style, context, found) {
  const children = childrenOf(element);
  const kinds = children.map((child) => (child instanceof Element && child.hasAttribute("class") ? kindOf(child) : ""));
  /** @type {Map<string, number>} */
  const counts = new Map();
  kinds.forEach((kind) => counts.set(kind, (counts.get(kind) ?? 0) + 1));
  const full = found.length + MAX_MEMBERS;
  children.forEach((child, index) => {
    const last = found.length > full ? found[found.length - 1] : undefined;
    if (child instanceof Element && isLikeMember(child, last)) {
      // Only its text is read.
      child.checkVisibility() && found.push(widget(last.role, child));
    } else if (child instanceof Element) {
      const hasLookalikes = kinds[index] ? counts.get(kinds[index]) !== 1 : child.matches("article, details");
      try {
        visit(child, context, hasLookalikes, found);
      } catch (error) {
        survey.failure ??= String(error);
      }
    } else if (child instanceof Text && style.visibility === "visible") {
      addText(child, element, context, found);
    }
  });
}

/**
 * @param {Element} element
 * @param {Widget | undefined} member
 * @returns {member is Widget}
 */
function isLikeMember(element, member) {
  return (member?.role === "row" || member?.role === "list-item") && roleOf(element) === roleOf(member.element);
}

/**
 * @param {Text} text
 * @param {Element} element
 * @param {Context} context
 * @param {Widget[]} found
 */
function addText(text, element, { isUnseen, clip, plane, frame }, found) {
  const last = found.at(-1);
  const texts = isUnseen || !text.data.trim() ? [] : [{ node: text, clip, plane, frame }];
  if (last?.isOpen) {
    last.shown += text.data;
    last.texts?.push(...texts);
  } else if (text.data.trim()) {
    found.push({ ...widget("label", element), text, texts, shown: text.data, isOpen: true, isUnseen });
  }
}

/** @param {Widget[]} found */
function endText(found) {
  const last = found.at(-1);
  if (last) {
    last.isOpen = false;
  }
}

/**
 * The clip of an element's children, or nothing if it cannot be brought into view itself.
 * @param {Flow} style
 * @param {DOMRect} box
 * @param {Clip} outer
 */
function clipWithin(style, box, outer) {
  const isFixed = style.position === "fixed";
  const free =
    style.position === "absolute"
      ? { ...NO_CLIP, left: Math.min(outer.left, -scrollX), top: Math.min(outer.top, -scrollY) }
      : outer;
  const clip = isFixed ? { left: 0, top: 0, right: innerWidth, bottom: innerHeight } : { ...free };
  const isOutside =
    box.right <= clip.left || box.left >= clip.right || box.bottom <= clip.top || box.top >= clip.bottom;
  if (isOutside && box.width > 0 && box.height > 0) {
    return null;
  }
  /** @type {[string, "left" | "top", "right" | "bottom"][]} */
  const axes = [
    [style.overflowX, "left", "right"],
    [style.overflowY, "top", "bottom"],
  ];
  for (const [overflow, start, end] of style.display === "inline" ? [] : axes) {
    if (overflow === "hidden" || overflow === "clip") {
      [clip[start], clip[end]] = [Math.max(clip[start], box[start]), Math.min(clip[end], box[end])];
    } else if (overflow !== "visible") {
      [clip[start], clip[end]] = [-Infinity, Infinity];
    }
  }
  return clip;
}

/**
 * @param {Element} element
 * @param {Flow} style
 * @param {Context} outer
 * @param {boolean} isPage
 */
function frameWithin(element, style, outer, isPage) {
  const computed = style.computed;
  const isDrawn = () =>
    computed.backgroundColor !== "rgba(0, 0, 0, 0)" ||
    (computed.borderRightWidth !== "0px" && computed.borderLeftWidth !== "0px");
  const isLoose = style.position === "absolute" || style.position === "fixed";
  if (isPage || style.overflow !== "visible") {
    return undefined;
  }
  return style.display !== "inline" && isDrawn() ? element : isLoose ? undefined : outer.frame;
}

/**
 * @param {Element} element
 * @param {Flow} style
 * @param {Set<string>} inputs
 */
function isDraggable(element, style, inputs) {
  return (
    element.getAttribute("draggable") === "true" ||
    (element.localName === "canvas" && inputs.has("click")) ||
    (DRAGGING_CURSOR.test(style.cursor) &&
      real.getComputedStyle(element.parentElement ?? element).cursor !== style.cursor)
  );
}

/**
 * A switch is often hidden behind a prettier label, and used through that.
 * @param {Element} element
 */
function isDressedUp(element) {
  const isSwitch = element instanceof HTMLInputElement && ["checkbox", "radio", "file"].includes(element.type);
  return (
    isSwitch &&
    (element.getBoundingClientRect().width > 2 || [...(element.labels ?? [])].some((label) => label.checkVisibility()))
  );
}

/**
 * @param {Element} element
 * @param {Context} outer
 * @param {boolean} hasLookalikes
 * @param {Widget[]} found
 */
function visit(element, outer, hasLookalikes, found) {
  survey.isCut ||= ++survey.elements > MAX_ELEMENTS || outer.depth > DEEPEST;
  if (UNDRAWN.has(element.localName) || survey.elements > MAX_ELEMENTS || outer.depth > DEEPEST) {
    return;
  }
  const computed = real.getComputedStyle(element);
  const isPage = element === document.documentElement || element === document.body;
  const isKept = element.localName === "input" && isDressedUp(element);
  const isGone = computed.display === "none" || (computed.opacity === "0" && element.localName !== "select");
  if (isGone && !isKept) {
    return;
  }
  const style = flowOf(computed);
  const box = element.getBoundingClientRect();
  const clip = isPage || isKept || style.display === "contents" ? outer.clip : clipWithin(style, box, outer.clip);
  const isShut =
    (box.width < 2 || box.height < 2) &&
    style.overflowY !== "visible" &&
    style.display !== "inline" &&
    // With nothing in its flow, it can only hold what floats free of it.
    (element.childElementCount === 0 || (box.height < 2 ? element.scrollHeight : element.scrollWidth) >= 2) &&
    !isPage &&
    !isKept;
  const isForScreenReaders = isShut && box.width > 0 && box.height > 0 && style.position === "absolute";
  if (!clip || (isShut && !isForScreenReaders)) {
    return;
  }

  const role = outer.isUnseen || isForScreenReaders ? "" : roleOf(element);
  const { inputs, delegations } = listening(element);
  const shadow = shadowOf(element);
  delegations.push(...(shadow ? listening(shadow).delegations : []));
  // A page that takes no pointer as a whole has a dialog open. An icon that takes none is only an ornament.
  const isOrnament = style.pointerEvents === "none" && !outer.isFrozen && !isPage;
  const isPointable = style.cursor === "pointer" && !isOrnament;
  const isOneThing = isPointable && !outer.isPointable && !outer.isInControl;
  if (
    isPage ||
    outer.isUnseen ||
    isForScreenReaders ||
    style.visibility !== "visible" ||
    element.matches("label:has(input, select, textarea), label[for]")
  ) {
    inputs.clear();
  } else {
    outer.delegations.filter(({ selector }) => element.matches(selector)).forEach(({ input }) => inputs.add(input));
    isOneThing && inputs.add("click");
    survey.hoverHosts.has(element) && inputs.add("hover");
    isDraggable(element, style, inputs) && inputs.add("drag");
    inputs.has("drop") && survey.dropZones.push(element);
  }
  const isSeen = style.visibility === "visible" && !outer.isUnseen && !isForScreenReaders;
  if (isSeen && !survey.noPixels && box.width >= 2 && box.height >= 2) {
    const sketches = sketchesOf(element, computed, box, SINGLE_CONTROLS.has(role));
    survey.pictures.push(...sketches.map((sketch) => ({ element, sketch })));
  }
  /** @type {Context} */
  const context = {
    clip: isForScreenReaders ? NO_CLIP : clip,
    reach: reachWithin(style, box, outer),
    frame: frameWithin(element, style, outer, isPage),
    plane: outer.plane,
    delegations: delegations.length ? [...outer.delegations, ...delegations] : outer.delegations,
    isPointable,
    isFrozen: isPage ? style.pointerEvents === "none" : outer.isFrozen,
    isInControl: outer.isInControl || SINGLE_CONTROLS.has(role),
    isInTable: outer.isInTable || role === "table",
    isUnseen: outer.isUnseen || isForScreenReaders,
    depth: outer.depth + 1,
  };

  const isOutOfFlow = !isPage && (style.position === "fixed" || style.position === "absolute");
  const isSizeable = box.width >= LEAST_LAYER && box.height >= LEAST_LAYER;
  if (isOutOfFlow && isSizeable && style.visibility === "visible") {
    survey.covers.push(element);
  }
  if (style.overflowY === "auto" || style.overflowY === "scroll") {
    survey.panes.push(element);
  }
  const isLayer =
    isOutOfFlow &&
    !outer.isInControl &&
    !element.matches("label, legend") &&
    (Number(computed.zIndex) > 0 || computed.boxShadow !== "none" || element.hasAttribute("popover"));
  if (isLayer || style.position === "fixed" || style.position === "sticky" || /auto|scroll/.test(style.overflow)) {
    context.plane = element;
  }
  const isInline = style.display.startsWith("inline") || style.display === "contents";
  const isPartOfText = isInline && !role && inputs.size === 0 && !element.matches("label, br, svg, [role=alert]");
  if (isPartOfText) {
    return visitChildren(element, style, context, found);
  }

  /** @type {Widget[]} */
  let inside = [];
  if (!CHILDLESS.has(role) && element.localName !== "textarea") {
    visitChildren(element, style, context, inside);
  }
  const isShown = style.visibility === "visible" || isKept;
  inside = shape(element, isShown ? role : "", inside, inputs, hasLookalikes, outer);
  if (isShown && (role === "textbox" || role === "select") && element.matches("input, select")) {
    inside[0].texts = [{ node: element, clip: outer.clip, plane: outer.plane }];
  }
  if (element.getAttribute("role") === "alert") {
    everyWidget(inside).forEach((each) => (each.props.urgent = each.role === "label"));
  }
  if (style.position === "absolute" && isCutAway(box, outer.reach)) {
    everyWidget(inside).forEach((each) => (each.props["cut-away"] = !["group", "layer"].includes(each.role)));
  } else if (style.position === "absolute" && !isLayer && inside.length > 0) {
    markIfSpare(inside, element, box, outer.plane);
  }
  if (/auto|scroll/.test(style.overflowY) && !isPage) {
    markSpareRows(inside, element, box);
  }
  inside = claim(element, inside, inputs, isOneThing || CONTROLS[role] !== undefined);
  endText(found);
  (isLayer && role !== "dialog" && !CONTROLS[role] ? layer(element, inside) : inside).forEach((each) =>
    found.push(each),
  );
  endText(found);
}

/**
 * The widgets that stand for an element, given those inside it.
 * @param {Element} element
 * @param {string} role
 * @param {Widget[]} inside
 * @param {Set<string>} inputs
 * @param {boolean} hasLookalikes
 * @param {Context} outer
 * @returns {Widget[]}
 */
function shape(element, role, inside, inputs, hasLookalikes, outer) {
  const [control, container] = [CONTROLS[role], CONTAINERS[role]];
  if (control) {
    return [control(element, inside, inputs)];
  }
  if (container) {
    const isStray = !outer.isInTable && ["row", "cell", "columnheader"].includes(role);
    return isStray ? container(element, inside).flatMap(unwrapped) : container(element, inside);
  }
  if (role === "frame") {
    return [
      widget("group", element, { class: "frame", name: statedName(element) || element.getAttribute("title") || "" }),
    ];
  }
  if (role === "canvas") {
    return [widget("canvas", element, { name: statedName(element), class: element.localName })];
  }
  if (role === "img" || (element.localName === "svg" && inside.length === 0)) {
    const shown = statedName(element) || element.getAttribute("title") || "";
    return shown ? [{ ...widget("image", element, { name: shown }), shown }] : [];
  }
  if (element instanceof HTMLLabelElement && element.control?.matches("[type=checkbox], [type=radio], [type=file]")) {
    // Its text is that control's name.
    return inside.filter((each) => !isContent(each));
  }
  return outer.isInControl ? inside : plainContainer(element, inside, hasLookalikes);
}
