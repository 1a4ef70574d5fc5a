// What a style sheet adds to a text: words of its own, and bold, italic or a line.
import { attempt, real } from "./native.js";
import { sheetOutlines } from "./sheets.js";
import { lineage, roots } from "./tree.js";
import { bounded, everyWidget, tidy } from "./widget.js";

/** @typedef {import("./widget.js").Widget} Widget */

const PSEUDO_ELEMENT = /::?(before|after)\b/g;
const QUOTED = /"((?:\\.|[^"])*)"/g;
const MEANS_SOMETHING = /[\p{L}\p{N}\p{Sc}%*]/u;
const LEAST_BOLD = 600;

/** @param {Element} element */
function generatedBy(element) {
  const parts = ["::before", "::after"].map((part) => real.getComputedStyle(element, part));
  // A hidden one only keeps room, as for the bold form of a caption.
  const shown = parts.filter(
    (part) => part.visibility === "visible" && part.display !== "none" && part.opacity !== "0",
  );
  const contents = shown.map((part) => part.content);
  const texts = contents
    .filter((content) => !content.includes("url("))
    .flatMap((content) => [...content.matchAll(QUOTED)]);
  return texts.map(([, text]) => tidy(text)).filter((text) => MEANS_SOMETHING.test(text));
}

/** @param {Widget[]} widgets */
function addGeneratedTexts(widgets) {
  const selectors = sheetOutlines().flatMap(({ generators }) =>
    generators.map((each) => each.replace(PSEUDO_ELEMENT, ":is(*)")),
  );
  const found = roots().flatMap((root) =>
    selectors.flatMap((each) => attempt(() => [...root.querySelectorAll(each)], [])),
  );
  const hosts = new Set(found);
  for (const owner of hosts.size ? widgets : []) {
    const around = owner.texts?.flatMap(({ node }) => lineage(node).slice(0, 3)) ?? [];
    const own = around.filter((element) => hosts.delete(element));
    owner.props.generated = bounded(own.flatMap(generatedBy).join(" "));
  }
}

/** @param {Element} element */
function traitsOf(element) {
  const style = real.getComputedStyle(element);
  /** @type {[string, boolean][]} */
  const traits = [
    ["bold", Number(style.fontWeight) >= LEAST_BOLD],
    ["italic", style.fontStyle !== "normal"],
    ["underlined", style.textDecorationLine.includes("underline")],
    ["struck", style.textDecorationLine.includes("line-through")],
    ["raised", style.verticalAlign === "super"],
    ["lowered", style.verticalAlign === "sub"],
  ];
  return traits.filter(([, isThere]) => isThere).map(([name]) => name);
}

/**
 * The parts of a text that stand out from the rest of it.
 * @param {Widget} owner
 */
function formatOf({ texts = [], element }) {
  const lines = texts.flatMap(({ node }) => {
    const around = node instanceof Text && node.parentElement !== element ? lineage(node) : [];
    const inner = around.slice(0, Math.max(around.indexOf(element), 0));
    const usual = inner.length ? traitsOf(element) : [];
    const traits = new Set(inner.flatMap(traitsOf).filter((trait) => !usual.includes(trait)));
    return traits.size ? [`${[...traits].sort().join(" ")}: ${tidy(node.textContent)}`] : [];
  });
  return bounded(lines.join("\n"));
}

/** @param {Widget[]} windows */
export function addStyling(windows) {
  const widgets = everyWidget(windows).filter((each) => each.texts?.length);
  addGeneratedTexts(widgets);
  widgets
    .filter((each) => ["label", "text-area", "text-field"].includes(each.role))
    .forEach((each) => (each.props.format = formatOf(each)));
}
