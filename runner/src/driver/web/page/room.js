// Whether texts have the room that they need: not broken into lines, cut off, spilt, or lying over each other.
import { asName, everyWidget } from "./widget.js";

/** @typedef {import("./widget.js").Widget} Widget */
/** @typedef {import("./walk.js").Clip} Clip */

/** The edges of letters may lose this much unnoticed. */
const MARGIN = 3;
/** A text of more lines than this is known by its first ones. */
const MAX_LINES = 20;
/** A text that goes this far past its box has left it. */
const SPILL = 12;

/** @param {Widget[]} windows */
export function measureRoom(windows) {
  const range = document.createRange();
  /** @type {(Clip & {owner: Widget, plane: Element})[]} */
  const boxes = [];
  for (const owner of everyWidget(windows)) {
    for (const { node, clip, plane, frame } of owner.texts ?? []) {
      range.selectNodeContents(node);
      const parts = node instanceof Element ? [node.getBoundingClientRect()] : [...range.getClientRects()];
      const drawn = parts.filter((part) => part.width > MARGIN).slice(0, MAX_LINES);
      const lines = new Set(drawn.map((part) => Math.round(part.top))).size;
      if (lines > Number(owner.props.lines ?? 1)) {
        owner.props.lines = lines;
      }
      const edge = frame?.getBoundingClientRect() ?? {
        right: clip.right < Infinity || plane !== document.documentElement ? Infinity : innerWidth - scrollX,
        bottom: Infinity,
      };
      for (const part of drawn) {
        owner.props.spills ||=
          Math.min(part.right, clip.right) > edge.right + SPILL ||
          Math.min(part.bottom, clip.bottom) > edge.bottom + SPILL;
        const [left, right] = [Math.max(part.left, clip.left), Math.min(part.right, clip.right)];
        const [top, bottom] = [Math.max(part.top, clip.top), Math.min(part.bottom, clip.bottom)];
        owner.props.clipped ||= right - left < part.width - MARGIN || bottom - top < 0.6 * part.height;
        boxes.push({ left, right, top, bottom, owner, plane });
      }
    }
  }
  boxes.sort((one, other) => one.top - other.top);
  boxes.forEach((one, index) => {
    for (let next = index + 1; next < boxes.length && boxes[next].top < one.bottom; next++) {
      const other = boxes[next];
      if (one.plane === other.plane && one.owner !== other.owner && lieOverEachOther(one, other)) {
        const isLater =
          one.owner.element.compareDocumentPosition(other.owner.element) & Node.DOCUMENT_POSITION_PRECEDING;
        const [under, over] = isLater ? [other.owner, one.owner] : [one.owner, other.owner];
        over.props.overlaps ||= asName(under.shown ?? "") || "a field";
      }
    }
  });
}

/**
 * Tightly set lines share a little of their height.
 * @param {Clip} one
 * @param {Clip} other
 */
function lieOverEachOther(one, other) {
  const across = Math.min(one.right, other.right) - Math.max(one.left, other.left);
  const down = Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top);
  return across > 2 * MARGIN && down > MARGIN && down > Math.min(one.bottom - one.top, other.bottom - other.top) / 2;
}
