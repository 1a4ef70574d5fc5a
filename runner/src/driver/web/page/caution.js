// On a live site, whatever looks as if it changed data is left alone.
import { formOf, submits } from "./forms.js";
import { captionOf, everyWidget } from "./widget.js";

/** @typedef {import("./widget.js").Widget} Widget */

const DESTRUCTIVE = new RegExp(
  "\\b(delete|remove|destroy|erase|trash|discard|drop|purge|wipe|clear|reset|revoke|deactivate|disable|ban|block|" +
    "archive|unsubscribe|subscribe|send|submit|save|publish|post|execute|deploy|merge|approve|reject|confirm|invite|" +
    "pay|buy|purchase|checkout|order now|place order|transfer|upload|import|create|update|restart|shut ?down|" +
    "terminate|cancel \\w+|(log|sign) ?(out|off))\\b",
);
const HARMLESS_ANSWER = /^(cancel|close|no|dismiss|back|×)$/i;

/** @param {(string | null | undefined)[]} texts */
function soundsDestructive(texts) {
  return DESTRUCTIVE.test(
    texts
      .join(" | ")
      .replace(/[_-]|(?<=[a-z])(?=[A-Z])/g, " ")
      .toLowerCase(),
  );
}

/** @param {Element} element */
function postsForm(element) {
  return (element.getAttribute("formmethod") ?? formOf(element)?.getAttribute("method"))?.toLowerCase() === "post";
}

/**
 * @param {Widget} each
 * @param {boolean} isInGraveDialog
 */
function skippedActions(each, isInGraveDialog) {
  const { element, props } = each;
  if (each.role === "text-field" || each.role === "text-area") {
    const button = formOf(element)?.querySelector("button:not([type=button]), [type=submit]");
    // Outside a form, Enter may do anything but in a search field.
    const isSearch = /search|filter|find/i.test(`${element.getAttribute("type")} ${captionOf(each)}`);
    return postsForm(element) || soundsDestructive([button?.textContent]) || !(isSearch || button)
      ? ["press-enter"]
      : [];
  }
  const isAnswer = isInGraveDialog && each.role === "button" && !HARMLESS_ANSWER.test(captionOf(each));
  // The program's own names are in English more often than the captions are.
  const marks = [element, element.querySelector("svg, i")].flatMap((part) =>
    ["data-method", "data-action", "data-testid", "data-icon"].map((name) => part?.getAttribute(name)),
  );
  const words = [captionOf(each), props.name, props.id, props.tooltip, props.target, ...marks];
  const isGrave =
    soundsDestructive(words.map((word) => String(word ?? ""))) || (submits(element) && postsForm(element));
  const isChoosingFile = element.matches("[type=file]");
  const uses = ["click", "double-click", "select", "submit", "press-enter", "press-shortcut"];
  // What is dragged may be put into another order or folder.
  return isAnswer || isGrave || isChoosingFile ? [...uses, "drag"] : ["drag"];
}

/** @param {Widget} root A window. */
export function markDestructive(root) {
  const all = everyWidget(root.children);
  const isGraveDialog = root.role === "dialog" && soundsDestructive(all.map(captionOf));
  for (const each of all.filter((each) => each.actions.size > 0)) {
    each.props.skipped = skippedActions(each, isGraveDialog)
      .filter((action) => each.actions.has(action))
      .join(" ");
  }
}
