// Values that fit a field.
import { now } from "./clock.js";
import { labelOf } from "./names.js";
import { attempt } from "./native.js";

export const PLAIN_SAMPLE = "sample";
const PASSWORD = "Xq7-walk-Tz49";

/** What a field's type, or else its name, asks for. @type {[RegExp, string][]} */
const BY_PURPOSE = [
  [/password/, PASSWORD],
  [/e-?mail/, "sample@example.com"],
  [/\b(url|website|homepage)\b/, "https://example.com/"],
  [/\b(tel|phone|mobile)\b/, "2025550123"],
  [/\b(zip|postal|postcode)\b/, "12345"],
  [/\bcolou?r\b/, "#3366cc"],
  [/\b(numeric|decimal|integer|number|amount|quantity|price|age)\b/, "12"],
];
/** How much of an ISO date each type takes. @type {Record<string, [number, number] | undefined>} */
const DATE_PARTS = { date: [0, 10], month: [0, 7], time: [11, 16], "datetime-local": [0, 16] };
const PATTERN_PART = /(\\p\{\w+\}|\\.|\[(?:\\.|[^\]])+\]|\((?:\\.|[^()])*\)|[^^$])(?:\{(\d+)(?:,\d*)?\}|([?*+]))?\??/g;
const LETTERS = [..."aA1-_ .@/bcdefghijklmnopqrstuvwxyzBCDEFGHIJKLMNOPQRSTUVWXYZ234567890+#:,"];

/**
 * The shortest text that a simple pattern takes, going by the first of any alternatives.
 * @param {string} pattern
 * @returns {string}
 */
function instanceOf(pattern) {
  const parts = [...pattern.replace(/^\?:/, "").matchAll(PATTERN_PART)];
  const bar = parts.findIndex(([part]) => part === "|");
  const instances = parts.slice(0, bar < 0 ? undefined : bar).map(([, atom, count, mark]) => {
    const fits = (/** @type {string} */ letter) => attempt(() => new RegExp(`^${atom}$`, "u").test(letter), false);
    const once = atom.startsWith("(") ? instanceOf(atom.slice(1, -1)) : (LETTERS.find(fits) ?? atom.slice(-1));
    return once.repeat(count ? Math.min(Number(count), 100) : Number(mark !== "?" && mark !== "*"));
  });
  return instances.join("");
}

/** @param {HTMLInputElement} field */
function numberFor(field) {
  const [least, most, step] = [field.min, field.max, field.step].map(parseFloat);
  const wanted = Math.max(least || -Infinity, Math.min(isNaN(most) ? Infinity : most, 12));
  const [base, stride] = [least || 0, step || 1];
  return String(Number((base + Math.floor((wanted - base) / stride) * stride).toFixed(10)));
}

/**
 * @param {HTMLInputElement} field
 * @param {[number, number]} part
 */
function dateFor(field, part) {
  const usual = `${new Date(now()).getUTCFullYear()}-06-15T12:30`.slice(...part);
  return field.min > usual ? field.min : field.max && field.max < usual ? field.max : usual;
}

/** @param {Element} element */
export function sampleFor(element) {
  const field = /** @type {HTMLInputElement} */ (element);
  const datePart = DATE_PARTS[field.type];
  if (field.type === "number" || field.type === "week" || datePart) {
    return datePart ? dateFor(field, datePart) : field.type === "week" ? field.min || "2030-W24" : numberFor(field);
  }
  const stated = ["type", "inputmode", "autocomplete"].map((name) => field.getAttribute(name)).join(" ");
  const named = [field.getAttribute("name"), field.getAttribute("aria-label"), labelOf(field)].join(" ");
  const purposes = [stated, named].map((words) => words.replace(/[_\d]|(?<=[a-z])(?=[A-Z])/g, " ").toLowerCase());
  const [fitting] = purposes.flatMap((words) => BY_PURPOSE.filter(([purpose]) => purpose.test(words)));
  const spoken = /\b(date|time)\b/.exec(purposes[1])?.[1];
  const usual = fitting?.[1] ?? (spoken ? dateFor(field, DATE_PARTS[spoken] ?? [0, 10]) : PLAIN_SAMPLE);
  const sized = (/** @type {string} */ text) =>
    text
      .padEnd(field.minLength > 0 ? Math.min(field.minLength, 500) : 0, text)
      .slice(0, field.maxLength > 0 ? field.maxLength : undefined);
  const pattern = field.getAttribute("pattern");
  if (!pattern) {
    return sized(usual);
  }
  const candidates = [usual, field.getAttribute("placeholder") ?? "", instanceOf(pattern), PASSWORD].map(sized);
  const fits = (/** @type {string} */ text) => attempt(() => new RegExp(`^(?:${pattern})$`, "u").test(text), true);
  return candidates.find((text) => text && fits(text)) ?? sized(usual);
}
