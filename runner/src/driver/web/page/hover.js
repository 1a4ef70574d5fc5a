// The elements for which a style sheet shows something more while the pointer is on them.
import { isSelector } from "./listeners.js";
import { attempt, real } from "./native.js";
import { roots } from "./tree.js";

/** @typedef {{host: string, shown: string}} Reveal */

const REVEALING = ["display", "visibility", "opacity", "height", "max-height", "transform", "left", "clip"];
const HOVER = /(?<!\\):hover/g;
const HOST = /((?:\\.|[^\s>+~(),\\]|\([^()]*\))*?)(?<!\\):hover/;
const COMMA_BETWEEN_SELECTORS = /,(?![^(]*\))/;

/** @type {WeakMap<CSSStyleSheet, {length: number, reveals: Reveal[]}>} */
const known = new WeakMap();

/**
 * @param {CSSRuleList} rules
 * @param {string} outer The selector of the rule that these are nested in.
 * @returns {Reveal[]}
 */
function revealsOf(rules, outer) {
  return [...rules].flatMap((rule) => {
    if (rule instanceof CSSImportRule) {
      return rule.styleSheet ? revealsOfSheet(rule.styleSheet) : [];
    }
    if (!(rule instanceof CSSStyleRule)) {
      const isOff = rule instanceof CSSMediaRule && !real.matchMedia(rule.conditionText).matches;
      const own = "style" in rule ? revealsOfRule(outer, /** @type {CSSStyleDeclaration} */ (rule.style)) : [];
      return rule instanceof CSSGroupingRule && !isOff ? revealsOf(rule.cssRules, outer) : own;
    }
    const selectors = outer ? rule.selectorText.replaceAll("&", `:is(${outer})`) : rule.selectorText;
    return [...revealsOfRule(selectors, rule.style), ...revealsOf(rule.cssRules, selectors)];
  });
}

/**
 * @param {string} selectors
 * @param {CSSStyleDeclaration} style
 */
function revealsOfRule(selectors, style) {
  if (!selectors.includes(":hover") || !REVEALING.some((property) => style.getPropertyValue(property))) {
    return [];
  }
  // Hiding something until then comes to the same.
  return selectors
    .replaceAll(":not(:hover)", ":hover")
    .split(COMMA_BETWEEN_SELECTORS)
    .filter((selector) => HOST.test(selector) && !selector.trim().endsWith(":hover"))
    .map((selector) => ({ host: HOST.exec(selector)?.[1] || "*", shown: selector.replace(HOVER, ":is(*)") }))
    .filter(({ host, shown }) => isSelector(host) && isSelector(shown));
}

/** @param {CSSStyleSheet} sheet */
function revealsOfSheet(sheet) {
  // Another origin's sheet cannot be read.
  const rules = attempt(() => sheet.cssRules, null);
  if (rules && known.get(sheet)?.length !== rules.length) {
    known.set(sheet, { length: rules.length, reveals: revealsOf(rules, "") });
  }
  return known.get(sheet)?.reveals ?? [];
}

/** @param {Element} element */
function isHidden(element) {
  const box = element.getBoundingClientRect();
  const isDrawn = element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
  return !isDrawn || box.width < 2 || box.height < 2 || box.right + scrollX <= 0;
}

export function hoverHosts() {
  /** @type {Set<Element | null | undefined>} */
  const hosts = new Set();
  for (const root of roots()) {
    for (const { host, shown } of [...root.styleSheets, ...root.adoptedStyleSheets].flatMap(revealsOfSheet)) {
      for (const element of [...root.querySelectorAll(shown)].filter(isHidden)) {
        const sibling = element.previousElementSibling;
        hosts.add(sibling?.matches(host) ? sibling : element.parentElement?.closest(host));
      }
    }
  }
  return hosts;
}
