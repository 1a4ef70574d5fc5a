// A widget as it is being read. The words are those of `core/model/src/state/vocabulary.rs`.

/**
 * @typedef {object} Widget
 * @property {string} role
 * @property {Record<string, string | number | boolean | undefined>} props
 * @property {Set<string>} actions
 * @property {Widget[]} children
 * @property {Element} element
 * @property {Text} [text] The first text of a label.
 * @property {import("./walk.js").Placed[]} [texts] All the texts that it shows, or for a field its box.
 * @property {string} [shown] What a person reads on it.
 * @property {boolean} [isOpen] A label that the next inline text continues.
 * @property {boolean} [isUnseen] Text for screen readers, which only names a control.
 * @property {Set<string>} [claimed] The inputs for which an element around it has been dealt with.
 */

const LONGEST_TEXT = 4000;
const LONGEST_REST = 200000;
const LONGEST_NAME = 200;
const HINTS_AT_A_BREAK = /[\u200b\u00ad]/g;

/**
 * @param {string} role
 * @param {Element} element
 * @param {Widget["props"]} props
 * @param {Widget[]} children
 * @returns {Widget}
 */
export function widget(role, element, props = {}, children = []) {
  return { role, element, props, children, actions: new Set() };
}

/**
 * The widgets and all within them, parents first.
 * @param {Widget[]} widgets
 * @param {Widget[]} found
 */
export function everyWidget(widgets, found = []) {
  for (const each of widgets) {
    found.push(each);
    everyWidget(each.children, found);
  }
  return found;
}

/**
 * @param {Widget[]} widgets
 * @returns {boolean}
 */
export function offersActions(widgets) {
  return widgets.some((each) => each.actions.size > 0 || offersActions(each.children));
}

/** @param {Widget} each */
export function isContent(each) {
  return each.role === "label" || each.role === "image";
}

/** @param {Widget} each */
export function captionOf({ shown, props }) {
  return shown || String(props.name || props.label || props.tooltip || props.id || "");
}

/** @param {string | null | undefined} text */
export function tidy(text) {
  return (text ?? "").replace(HINTS_AT_A_BREAK, "").replace(/\s+/g, " ").trim();
}

/** @param {string} text */
export function asName(text) {
  return tidy(text).slice(0, LONGEST_NAME);
}

/**
 * The texts of the members that are past a limit, a line each.
 * @param {Element[]} members
 */
export function restOf(members) {
  const parts = (/** @type {Element} */ member) => (member.matches("tr, [role=row]") ? [...member.children] : [member]);
  const lines = members.map((member) =>
    tidy(
      parts(member)
        .map((part) => part.textContent)
        .join(" "),
    ),
  );
  return bounded(lines.join("\n"), LONGEST_REST);
}

/**
 * A long text is cut, and followed by a hash of the whole.
 * @param {string} text
 */
export function bounded(text, longest = LONGEST_TEXT) {
  if (text.length <= longest) {
    return text;
  }
  let hash = 0;
  for (let index = 0; index < text.length; index++) {
    hash = (Math.imul(hash, 31) + text.charCodeAt(index)) >>> 0;
  }
  return `${text.slice(0, longest)}… #${hash}`;
}
