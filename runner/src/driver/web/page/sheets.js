// What the style sheets say beyond the present looks. A large one is gone through once in a document.
import { isSelector } from "./listeners.js";
import { attempt, real } from "./native.js";
import { roots } from "./tree.js";

/**
 * @typedef {object} Outline
 * @property {number} length How many rules the sheet had.
 * @property {string} media All its media queries in one text.
 * @property {string[]} generators The selectors that add a text to an element.
 * @property {{host: string, shown: string}[]} reveals What shows only while the pointer is on something.
 */

const REVEALING = ["display", "visibility", "opacity", "height", "max-height", "transform", "left", "clip"];
const HOVER = /(?<!\\):hover/g;
const HOST = /((?:\\.|[^\s>+~(),\\]|\([^()]*\))*?)(?<!\\):hover/;
const COMMA_BETWEEN_SELECTORS = /,(?![^(]*\))/;
const BEFORE_OR_AFTER = /:(before|after)/;
const TELLING_CONTENT = /"[^"]*[\p{L}\p{N}\p{Sc}%*]|attr\(|var\(/u;

/** @type {WeakMap<CSSStyleSheet, Outline>} */
const outlines = new WeakMap();

/** Those of one document or shadow root, or else of all. */
export function sheetOutlines(within = roots()) {
  return within.flatMap((root) => [...root.styleSheets, ...root.adoptedStyleSheets]).flatMap(outlineOf);
}

/** @param {CSSStyleSheet} sheet */
function outlineOf(sheet) {
  const rules = rulesOf(sheet);
  if (rules && outlines.get(sheet)?.length !== rules.length) {
    const outline = { length: rules.length, media: "", generators: [], reveals: [] };
    addRules(outline, rules, "", true);
    outlines.set(sheet, outline);
  }
  return outlines.get(sheet) ?? [];
}

/**
 * Another origin's sheet cannot be read.
 * @param {CSSStyleSheet | null} sheet
 */
function rulesOf(sheet) {
  return attempt(() => sheet?.cssRules, undefined);
}

/**
 * @param {Outline} outline
 * @param {CSSRuleList | undefined} rules
 * @param {string} outer The selector of the rule that these are nested in.
 * @param {boolean} applies The media queries around them hold.
 */
function addRules(outline, rules, outer, applies) {
  for (let index = 0, length = rules?.length ?? 0; index < length; index++) {
    const rule = rules?.[index];
    if (rule instanceof CSSStyleRule) {
      const selectors = outer ? rule.selectorText.replaceAll("&", `:is(${outer})`) : rule.selectorText;
      addDeclarations(outline, selectors, rule, applies);
      addRules(outline, rule.cssRules, selectors, applies);
    } else if (rule instanceof CSSImportRule) {
      outline.media += rule.media.mediaText;
      addRules(outline, rulesOf(rule.styleSheet), "", applies);
    } else if (rule instanceof CSSMediaRule) {
      outline.media += rule.conditionText;
      addRules(outline, rule.cssRules, outer, applies && real.matchMedia(rule.conditionText).matches);
    } else if (rule instanceof CSSGroupingRule) {
      addRules(outline, rule.cssRules, outer, applies);
    } else if (rule && outer && "style" in rule) {
      addDeclarations(outline, outer, /** @type {CSSStyleRule} */ (rule), applies);
    }
  }
}

/**
 * To ask a rule for its style is dear, so its selectors are looked at first.
 * @param {Outline} outline
 * @param {string} selectors
 * @param {CSSStyleRule} rule
 * @param {boolean} applies
 */
function addDeclarations(outline, selectors, rule, applies) {
  if (BEFORE_OR_AFTER.test(selectors) && TELLING_CONTENT.test(rule.style.content)) {
    outline.generators.push(selectors);
  }
  if (applies && selectors.includes(":hover") && REVEALING.some((property) => rule.style.getPropertyValue(property))) {
    // Hiding something until then comes to the same.
    const reveals = selectors
      .replaceAll(":not(:hover)", ":hover")
      .split(COMMA_BETWEEN_SELECTORS)
      .filter((selector) => HOST.test(selector) && !selector.trim().endsWith(":hover"))
      .map((selector) => ({ host: HOST.exec(selector)?.[1] || "*", shown: selector.replace(HOVER, ":is(*)") }));
    outline.reveals.push(...reveals.filter(({ host, shown }) => isSelector(host) && isSelector(shown)));
  }
}
