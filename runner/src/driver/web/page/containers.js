// Elements that hold others: lists, tables, dialogs, and the panels that tell like controls apart.
import { MAX_MEMBERS } from "./controls.js";
import { kindOf, statedName, steadyId } from "./names.js";
import { asName, bounded, captionOf, everyWidget, isContent, offersActions, restOf, tidy, widget } from "./widget.js";

/** @typedef {import("./widget.js").Widget} Widget */
/** @typedef {(element: Element, inside: Widget[]) => Widget[]} Shaper */

/** A heading shorter than this, such as "GET", needs the text after it. */
const TELLING_LENGTH = 8;
const LONGEST_HEADING = 60;
const ROLES_OF_FIELDS = ["text-field", "text-area", "combo-box"];

/**
 * What follows a short heading may be a value, so it is taken as it was first seen.
 * @type {WeakMap<Element, {first: string, heading: string}>}
 */
const headings = new WeakMap();

/**
 * @param {Element} element
 * @param {Widget[]} widgets
 */
function headingOf(element, widgets) {
  const all = everyWidget(widgets).filter((each) => !each.isUnseen);
  const shown = all.map((each) => tidy(each.shown)).filter(Boolean);
  const [first = "", second = ""] = shown.length ? shown : all.map(captionOf).filter(Boolean);
  const known = headings.get(element);
  if (known?.first === first) {
    return known.heading;
  }
  const heading = first.length < TELLING_LENGTH && shown.length > 2 ? `${first} ${second}` : first;
  headings.set(element, { first, heading: heading.slice(0, LONGEST_HEADING) });
  return heading.slice(0, LONGEST_HEADING);
}

/**
 * @param {Element} element
 * @param {Widget[]} inside
 * @param {Widget["props"]} props
 */
function panel(element, inside, props, role = "group") {
  return inside.length ? [widget(role, element, { heading: headingOf(element, inside), ...props }, inside)] : [];
}

/**
 * One of a row of its kind. It matters only for telling its controls from those of the others.
 * @type {Shaper}
 */
function repeated(element, inside) {
  const isWorthIt = offersActions(inside) && (inside.length > 1 || inside[0].role !== "group");
  return isWorthIt ? panel(element, inside, { class: kindOf(element), repeated: true }) : inside;
}

/**
 * An element with no role.
 * @param {Element} element
 * @param {Widget[]} inside
 * @param {boolean} hasLookalikes
 */
export function plainContainer(element, inside, hasLookalikes) {
  const id = steadyId(element);
  if (id && !id.includes("#") && offersActions(inside) && (inside.length > 1 || !isContent(inside[0]))) {
    return panel(element, inside, { class: `#${id}` });
  }
  return hasLookalikes && inside.length > 1 ? repeated(element, inside) : inside;
}

/** @type {Shaper} */
export function layer(element, inside) {
  return panel(element, inside, { class: kindOf(element) }, "layer");
}

/**
 * @param {string} role
 * @returns {Shaper}
 */
function named(role) {
  return (element, inside) => {
    const id = steadyId(element);
    const name = statedName(element);
    const isAnonymous = !id && !name && element.matches("section, form, fieldset");
    return panel(element, inside, { name, class: id ? `#${id}` : kindOf(element), repeated: isAnonymous }, role);
  };
}

/**
 * A member of a collection, with its texts as its own.
 * @param {string} role
 * @param {Element} element
 * @param {Widget[]} inside
 * @returns {Widget}
 */
function holder(role, element, inside) {
  const isOwn = (/** @type {Widget} */ part) => part.role === "label" && part.actions.size === 0;
  const shown = tidy(inside.map((part) => (isOwn(part) && !part.isUnseen ? part.shown : "")).join(" "));
  const parts = inside.filter((part) => !isOwn(part));
  const props = {
    [role === "column-header" ? "name" : "text"]: bounded(shown),
    selected: element.ariaSelected === "true",
  };
  const texts = inside.filter(isOwn).flatMap((part) => part.texts ?? []);
  return { ...widget(role, element, props, parts), shown, texts };
}

/** @type {Shaper} */
function listItem(element, inside) {
  // An item with no text of its own is a piece of navigation, and each of those leads somewhere else.
  const isData = inside.some((part) => part.role === "label" && part.actions.size === 0 && !part.isUnseen);
  const isPanel = everyWidget(inside).some((part) => ROLES_OF_FIELDS.includes(part.role) || part.role === "list");
  return isData && !isPanel ? [holder("list-item", element, inside)] : repeated(element, inside);
}

/**
 * @param {string} role
 * @returns {Shaper}
 */
function collection(role) {
  return (element, inside) => {
    const members = inside.filter((part) => part.role.endsWith("-item") && !part.role.includes("menu"));
    if (members.length === 0 && element.matches("ul, ol, menu, [role=list]")) {
      return inside;
    }
    const surplus = new Set(members.slice(MAX_MEMBERS));
    const rest = restOf([...surplus].map((member) => member.element));
    const props = { name: statedName(element), count: surplus.size ? members.length : "", rest };
    return [
      widget(
        role,
        element,
        props,
        inside.filter((part) => !surplus.has(part)),
      ),
    ];
  };
}

/**
 * Whether rows are records of one kind. Those that hold a form, or lead to different pages, must all be tested.
 * @param {Widget[]} rows
 */
function areRecords(rows) {
  const route = (/** @type {Widget} */ row) =>
    String(everyWidget(row.children).find((part) => part.props.target)?.props.target).replace(/[?#].*|\d+/g, "");
  const holdsFields = everyWidget(rows).some((part) => ROLES_OF_FIELDS.includes(part.role));
  return !holdsFields && (rows.length < 2 || new Set(rows.map(route)).size < rows.length || rows.length > 20);
}

/**
 * What a table's part holds, as if it were in no table.
 * @param {Widget} part
 * @returns {Widget[]}
 */
export function unwrapped(part) {
  if (part.role === "row") {
    return repeated(part.element, part.children.flatMap(unwrapped));
  }
  if (part.role !== "cell" && part.role !== "column-header") {
    return [part];
  }
  const label = { ...part, role: "label", props: { text: bounded(part.shown ?? "") }, children: [] };
  return part.shown ? [label, ...part.children] : part.children;
}

/** @type {Shaper} */
function table(element, inside) {
  const all = everyWidget(inside);
  const rows = all.filter((part) => part.role === "row");
  const stated = Number(element.getAttribute("aria-rowcount"));
  const hasColumns = all.some((part) => part.role === "column-header") || element.hasAttribute("role");
  if (rows.length <= MAX_MEMBERS && (!(hasColumns || !offersActions(inside)) || !areRecords(rows))) {
    return plainContainer(element, inside.flatMap(unwrapped), false);
  }
  const surplus = new Set(rows.slice(MAX_MEMBERS));
  const rest = restOf([...surplus].map((each) => each.element));
  const props = { name: statedName(element), count: stated > 0 ? stated : surplus.size ? rows.length : "", rest };
  /** @type {(part: Widget) => Widget[]} */
  const lifted = (part) => (part.role === "group" ? part.children.flatMap(lifted) : surplus.has(part) ? [] : [part]);
  return [widget("table", element, props, inside.flatMap(lifted))];
}

/** @type {Shaper} */
function row(element, inside) {
  /** @type {(part: Widget) => Widget[]} */
  const lifted = (part) => (part.role === "group" ? part.children.flatMap(lifted) : [part]);
  const cells = inside.flatMap(lifted);
  const isHeader =
    cells.some((cell) => cell.role === "column-header") && !cells.some((cell) => cell.role === "cell" && cell.shown);
  return isHeader ? cells : [widget("row", element, { selected: element.ariaSelected === "true" }, cells)];
}

/** @type {Shaper} */
function dialog(element, inside) {
  const heading = element.querySelector("h1, h2, h3, h4, h5, h6, [role=heading]")?.textContent;
  const name = statedName(element) || asName(heading ?? "") || headingOf(element, inside);
  const modal = element.matches(":modal, [aria-modal=true]");
  const read = widget("dialog", element, { name, modal, class: "dialog" }, inside);
  return inside.length ? [{ ...read, actions: new Set(["press-escape", "click-outside"]) }] : [];
}

/** @type {Record<string, Shaper | undefined>} */
export const CONTAINERS = {
  group: named("group"),
  toolbar: named("tool-bar"),
  menubar: named("tool-bar"),
  tablist: named("tab-list"),
  list: collection("list"),
  listbox: collection("list"),
  tree: collection("tree"),
  listitem: listItem,
  table,
  row,
  cell: (element, inside) => [holder("cell", element, inside)],
  columnheader: (element, inside) => [holder("column-header", element, inside)],
  dialog,
};
