// Widgets in the form that the driver takes.
import { real } from "./native.js";
import { boxOf } from "./reach.js";
import { bounded, tidy } from "./widget.js";

/** @typedef {import("./widget.js").Widget} Widget */

const TRANSPARENT = "rgba(0, 0, 0, 0)";
const LAYOUT_ROLES = ["group", "layer", "tool-bar", "tab-list", "window", "dialog"];

/** The driver's names for the frames of frame elements. @type {WeakMap<Element, string>} */
export const frames = new WeakMap();
/** The numbers of the subtrees that the driver has, by their description. @type {Map<string, number>} */
export const sent = new Map();

/** @param {Widget} each */
function looksOf(each) {
  // Where the pointer and the focus are depends on the way that each side came.
  if (LAYOUT_ROLES.includes(each.role) || each.element.matches("option, :hover, :focus")) {
    return {};
  }
  if (!each.element.isConnected) {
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
