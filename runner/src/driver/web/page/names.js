// Accessible roles and names, and what else tells one element from another.
import { childrenOf } from "./tree.js";
import { asName, tidy } from "./widget.js";

/** @type {Record<string, string | undefined>} */
const ROLES_OF_TAGS = {
  ...{ button: "button", summary: "button", select: "select", textarea: "textbox", dialog: "dialog" },
  ...{ ul: "list", ol: "list", menu: "list", li: "listitem", table: "table", tr: "row", td: "cell", th: "cell" },
  ...{ img: "img", canvas: "canvas", video: "canvas", audio: "canvas", embed: "canvas", object: "canvas" },
  ...{ progress: "progressbar", meter: "progressbar", iframe: "frame", frame: "frame" },
  ...{ form: "group", fieldset: "group", nav: "group", main: "group", aside: "group", section: "group" },
};

/** @type {Record<string, string | undefined>} */
const ROLES_OF_INPUTS = {
  ...{ button: "button", submit: "button", reset: "button", image: "button", file: "button" },
  ...{ checkbox: "checkbox", radio: "radio", range: "slider" },
};

/** ARIA's roles that are read like another. @type {Record<string, string | undefined>} */
const SYNONYMS = {
  ...{ switch: "checkbox", searchbox: "textbox", image: "img", meter: "progressbar", alertdialog: "dialog" },
  ...{ grid: "table", treegrid: "table", gridcell: "cell", rowheader: "cell" },
  ...{ region: "group", navigation: "group", search: "group", form: "group", main: "group", radiogroup: "group" },
  ...{ tabpanel: "group", menu: "group", complementary: "group", presentation: "", none: "" },
};

const KNOWN_ROLES = new Set([
  ...["button", "link", "checkbox", "radio", "tab", "menuitem", "menuitemcheckbox", "menuitemradio", "option"],
  ...["treeitem", "combobox", "textbox", "slider", "spinbutton", "progressbar", "img", "dialog", "group", "toolbar"],
  ...["tablist", "menubar", "list", "listbox", "listitem", "tree", "table", "row", "cell", "columnheader"],
]);

/** Class names that come and go with an element's state. */
const STATE = new RegExp(
  "(^|[-_])(is|has|active|open(ed)?|show(n|ing)?|selected|focus(ed)?|hover(ed)?|highlight(ed)?|disabled|current|" +
    "collapsed|expanded|checked|odd|even|ng)($|[-_A-Z])",
);

/**
 * The role that the element is read by, in ARIA's words, or nothing for one that only holds others.
 * @param {Element} element
 */
export function roleOf(element) {
  if (element instanceof HTMLInputElement) {
    return ROLES_OF_INPUTS[element.type] ?? "textbox";
  }
  const native = ROLES_OF_TAGS[element.localName] ?? "";
  if (["select", "textbox", "frame", "canvas"].includes(native)) {
    return native;
  }
  if (element instanceof HTMLElement && element.isContentEditable && !element.parentElement?.isContentEditable) {
    return "textbox";
  }
  const stated = tidy(element.getAttribute("role")).toLowerCase().split(" ")[0];
  const role = SYNONYMS[stated] ?? stated;
  if (KNOWN_ROLES.has(role) || (stated && !role && native !== "button")) {
    return role;
  }
  if (element.localName === "th" && !element.parentElement?.querySelector(":scope > td:not(:empty)")) {
    return "columnheader";
  }
  return element.localName === "a" && element.matches(":any-link") ? "link" : native;
}

/**
 * The text of a label, without that of the fields in it.
 * @param {Node} node
 * @returns {string}
 */
function wording(node) {
  if (!(node instanceof Element)) {
    return node instanceof Text ? node.data : "";
  }
  if (node.matches("select, textarea, script, style")) {
    return " ";
  }
  const parts = childrenOf(node).filter(
    (part) => !(part instanceof Element) || part.matches("slot") || part.checkVisibility() || !node.checkVisibility(),
  );
  return node.getAttribute("aria-label") ?? node.getAttribute("alt") ?? parts.map(wording).join("");
}

/**
 * The name that the author gave in so many words.
 * @param {Element} element
 */
export function statedName(element) {
  const root = /** @type {Document | ShadowRoot} */ (element.getRootNode());
  const sources = tidy(element.getAttribute("aria-labelledby"))
    .split(" ")
    .map((id) => id && root.getElementById(id));
  const heading = element.matches("fieldset, table, svg")
    ? element.querySelector(":scope > :is(legend, caption, title)")?.textContent
    : "";
  const borrowed = asName(sources.map((source) => (source ? wording(source) : "")).join(" "));
  return borrowed || asName(element.getAttribute("aria-label") || element.getAttribute("alt") || heading || "");
}

/** @param {Element} element */
export function labelOf(element) {
  const labels = "labels" in element ? /** @type {NodeListOf<HTMLLabelElement> | null} */ (element.labels) : null;
  return asName([...(labels ?? [])].map(wording).join(" "));
}

/**
 * An id without the parts that a counter or a hash has made.
 * @param {Element} element
 */
export function steadyId(element) {
  const id = element.getAttribute("id") ?? "";
  return /^[a-z][\w.-]*$/i.test(id) ? id.replace(/[a-z]*\d[a-z\d]*/gi, "#") : "";
}

/** @param {Element} element */
export function steadyClasses(element) {
  return [...element.classList].filter((name) => !STATE.test(name) && !/\d/.test(name));
}

/**
 * What elements of one kind share.
 * @param {Element} element
 */
export function kindOf(element) {
  return [element.localName, ...steadyClasses(element).slice(0, 1)].join(".");
}

/**
 * What the program calls a control.
 * @param {Element} element
 */
export function handleOf(element) {
  const id = steadyId(element);
  return element.getAttribute("name") || (/[a-z]/i.test(id) ? id : "");
}

/**
 * The best name for a control that shows only a picture.
 * @param {Element} element
 */
export function hintOf(element) {
  const icon = element.querySelector("use")?.href.baseVal.split("#").pop();
  const classes = steadyClasses(element.querySelector("[class]") ?? element).slice(-2);
  return handleOf(element) || icon || classes.join(" ");
}
