// Elements that are controls by their role.
import { fieldsOf, formOf, numberOfForm, submits } from "./forms.js";
import { isHeardFrom } from "./listeners.js";
import { handleOf, hintOf, labelOf, statedName } from "./names.js";
import { PLAIN_SAMPLE, sampleFor } from "./samples.js";
import { asName, bounded, isContent, restOf, tidy, widget } from "./widget.js";

/** @typedef {import("./widget.js").Widget} Widget */
/** @typedef {(element: Element, inside: Widget[], inputs: Set<string>) => Widget} Reader */

export const MAX_MEMBERS = 100;
const FREE_TEXT = "input:is(:not([type]), [type=text], [type=email], [type=url], [type=tel], [type=password])";
const HINTED_SHORTCUT = /\b(Ctrl|Alt)\+(Shift\+)?(\w|Enter)\b/;
const ODD_TEXTS = ["type-long", "type-foreign", "clear"];
/** In a link's address, it may be a token. */
const LONG_VALUE = /=[^&#]{16,}/g;

/**
 * Typing must not make a field, or the panel that it heads, another one.
 * @type {WeakMap<Element, {shown: string, id: Widget["props"][string]}>}
 */
const firstSights = new WeakMap();

/**
 * @param {Element} element
 * @param {string} name An ARIA state.
 */
function isOn(element, name) {
  return !["false", null, ""].includes(element.getAttribute(`aria-${name}`));
}

/**
 * Such as `Ctrl+Shift+Z`, if the control says that it has one.
 * @param {Element} element
 */
function shortcutOf(element) {
  const stated = element.getAttribute("aria-keyshortcuts")?.split(" ")[0];
  return stated ?? HINTED_SHORTCUT.exec(element.getAttribute("title") ?? "")?.[0];
}

/**
 * What every control has. Its own texts become its caption, unless they can be used by themselves.
 * @param {string} role
 * @param {Element} element
 * @param {Widget[]} inside
 * @param {string[]} actions
 */
function control(role, element, inside, actions) {
  // A listener on all that a control says is the control's own.
  const sole = actions.length > 0 && inside.length === 1 && isContent(inside[0]) ? inside[0] : undefined;
  const isWording = (/** @type {Widget} */ part) => isContent(part) && (part.actions.size === 0 || part === sole);
  const wording = inside.filter(isWording).map((part) => part.shown ?? "");
  const props = {
    name: statedName(element),
    tooltip: asName(element.getAttribute("title") ?? element.getAttribute("placeholder") ?? ""),
    enabled: !element.matches(":disabled") && !isOn(element, "disabled"),
    expanded: isOn(element, "expanded") || element.matches("details[open] > summary"),
    selected: isOn(element, "selected") || isOn(element, "current"),
    checked: "checked" in element ? element.checked === true : isOn(element, "checked") || isOn(element, "pressed"),
  };
  const others = inside.filter((part) => !isWording(part));
  const lent = [...(sole?.actions ?? [])].filter((action) => action !== "click");
  const shown = tidy(wording.join(" "));
  const texts = inside.filter(isWording).flatMap((part) => part.texts ?? []);
  return { ...widget(role, element, props, others), shown, texts, actions: new Set([...actions, ...lent]) };
}

/**
 * A control whose texts name it. A stated name does not hide them: a person reads those.
 * @param {string} role
 * @returns {Reader}
 */
function command(role, action = "click") {
  return (element, inside) => {
    const read = control(role, element, inside, [action]);
    if (element instanceof HTMLInputElement) {
      const isPlainButton = ["button", "submit", "reset"].includes(element.type);
      read.shown = isPlainButton ? element.value || element.type : labelOf(element);
      read.props.text = [...(element.files ?? [])].map((file) => file.name).join(", ");
    }
    // Days and pages go by their number, so that those of each month are not new controls.
    if (/^\d+$/.test(read.shown ?? "") && read.props.name) {
      [read.props.name, read.props.text] = [read.shown, read.props.name];
    }
    read.props.name ||= asName(read.shown);
    read.props.text ||= read.props.name === read.shown ? "" : bounded(read.shown);
    read.props.id = read.props.name || read.props.tooltip ? handleOf(element) : hintOf(element);
    if (element instanceof HTMLAnchorElement && /^https?:/.test(element.href)) {
      read.props.target = asName(element.href.replace(location.origin, "").replace(LONG_VALUE, "=…"));
    }
    read.props.shortcut = shortcutOf(element);
    read.props.shortcut && read.actions.add("press-shortcut");
    if (submits(element) && fieldsOf(formOf(element)).length > 0) {
      read.actions.add("submit");
      read.props.form = numberOfForm(element);
    }
    return read;
  };
}

/**
 * A control that holds a value.
 * @param {string} role
 * @param {Element} element
 * @param {Widget[]} inside
 * @param {string[]} actions
 */
function field(role, element, inside, actions) {
  const read = control(role, element, inside, actions);
  const stated = element.getAttribute("aria-valuetext") ?? element.getAttribute("aria-valuenow");
  const isNative = element.matches("input, textarea, progress, meter") && "value" in element;
  read.props.text = bounded(isNative ? String(element.value) : (stated ?? read.shown));
  read.props.label = labelOf(element);
  read.props.id = read.props.name || read.props.label || read.props.tooltip ? handleOf(element) : hintOf(element);
  const ends = ["min", "max"].map((end) => element.getAttribute(end) ?? element.getAttribute(`aria-value${end}`));
  read.props.range = ends.some(Boolean) ? ends.join("..") : "";
  return read;
}

/** @type {Reader} */
function textField(element, inside, inputs) {
  const isOneLine = !element.matches("textarea, [aria-multiline=true]");
  const read = field(
    isOneLine ? "text-field" : "text-area",
    element,
    element instanceof HTMLElement && element.isContentEditable ? inside.filter(isContent) : inside,
    [],
  );
  const first = firstSights.get(element) ?? { shown: read.shown, id: read.props.id };
  firstSights.set(element, first);
  [read.shown, read.props.id] = [first.shown, first.id];
  const sample = sampleFor(element);
  read.props.editable = element.matches(":read-write, :disabled, [type=color]") && !isOn(element, "readonly");
  read.props.form = numberOfForm(element);
  read.props.sample = sample === PLAIN_SAMPLE ? "" : sample;
  if (element.matches("input[type=password i]")) {
    Object.assign(read.props, { secret: true, text: "•".repeat(String(read.props.text).length) });
  }
  /** @type {[string, unknown][]} */
  const offers = [
    ["type-text", read.props.editable],
    ["type-number", read.props.editable && isOneLine && sample === PLAIN_SAMPLE],
    ["type-unfit", read.props.editable && sample !== PLAIN_SAMPLE && element.matches(FREE_TEXT)],
    ["press-down", element.matches("[role=combobox], [aria-autocomplete]")],
    ["press-enter", isOneLine && (formOf(element) || isHeardFrom(element, "key") || isHeardFrom(element, "leave"))],
    ["press-tab", inputs.has("leave") || inputs.has("key")],
    ["click", inputs.has("focus") || inputs.has("click") || element.matches("[role=combobox], [aria-haspopup]")],
  ];
  read.actions = new Set(offers.filter(([, isOffered]) => isOffered).map(([action]) => action));
  if (read.props.editable && (sample === PLAIN_SAMPLE || element.matches(FREE_TEXT))) {
    ODD_TEXTS.forEach((action) => read.actions.add(action));
  }
  read.props.editable && !isOneLine && read.actions.add("select-all");
  return read;
}

/** @type {Reader} */
function nativeSelect(element) {
  const select = /** @type {HTMLSelectElement} */ (element);
  const isList = select.multiple || select.size > 1;
  const options = [...select.options].filter((option) => !option.hidden);
  const read = field(isList ? "list" : "combo-box", select, [], []);
  read.children = options.slice(0, MAX_MEMBERS).map((option) => {
    const props = {
      text: tidy(option.label),
      selected: isList && option.selected,
      enabled: !option.matches(":disabled"),
    };
    return { ...widget(isList ? "list-item" : "choice", option, props), actions: new Set(["select"]) };
  });
  read.props.rest = restOf(options.slice(MAX_MEMBERS));
  Object.assign(read.props, { count: options.length, text: isList ? "" : tidy(select.selectedOptions[0]?.label) });
  return read;
}

/**
 * @param {string} role
 * @returns {Reader}
 */
function member(role) {
  return (element, inside) => {
    const read = control(role, element, inside, ["click"]);
    return { ...read, props: { ...read.props, text: bounded(read.shown) } };
  };
}

/** @type {Record<string, Reader | undefined>} */
export const CONTROLS = {
  button: (element, ...rest) =>
    command(element.hasAttribute("aria-pressed") ? "toggle-button" : "button")(element, ...rest),
  link: command("link"),
  checkbox: command("check-box"),
  radio: command("radio-button"),
  tab: command("tab", "select"),
  menuitem: command("menu-item"),
  menuitemcheckbox: command("check-menu-item"),
  menuitemradio: command("radio-menu-item"),
  option: member("list-item"),
  treeitem: member("tree-item"),
  textbox: textField,
  select: nativeSelect,
  combobox: (element, inside) => field("combo-box", element, inside, ["click", "press-down"]),
  slider: (element, inside) => field("slider", element, inside, ["increase", "decrease"]),
  spinbutton: (element, inside) => field("spinner", element, inside, ["increase", "decrease"]),
  progressbar: (element, inside) => field("progress-bar", element, inside, []),
};
