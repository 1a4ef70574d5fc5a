// Forms, and how to fill one so that it submits.
import { sampleFor } from "./samples.js";

/** @typedef {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} Field */
/** @typedef {[name: string, word: string, type: string, bytes: number[]]} SampleFile */

/** Fields that take their value from a picker of the browser's, which input cannot reach. */
const PICKED = ["date", "time", "datetime-local", "month", "week", "color"];
const NOT_FIELDS = ["hidden", "submit", "button", "reset", "image", "range"];

/** @param {Element} element */
export function formOf(element) {
  return "form" in element && element.form instanceof HTMLFormElement ? element.form : null;
}

/**
 * From 1, or nothing if the element is in no form.
 * @param {Element} element
 */
export function numberOfForm(element) {
  const form = formOf(element) ?? element.closest("form");
  return form ? Array.prototype.indexOf.call(Reflect.get(Document.prototype, "forms", document), form) + 1 : "";
}

/** @param {Element} element */
export function submits(element) {
  return formOf(element) !== null && "type" in element && (element.type === "submit" || element.type === "image");
}

/**
 * @param {HTMLFormElement | null} form
 * @returns {Field[]}
 */
export function fieldsOf(form) {
  // A field named "elements" would hide the form's own property.
  const members = form ? [...Reflect.get(HTMLFormElement.prototype, "elements", form)] : [];
  const fields = /** @type {Field[]} */ (members.filter((member) => member.matches("input, textarea, select")));
  return fields.filter((field) => field.willValidate && !NOT_FIELDS.includes(field.type));
}

/**
 * The fields that stand in the way of submitting. If none is marked as required, any empty one may be.
 * @param {HTMLFormElement | null} form
 */
export function wantingFields(form) {
  const fields = fieldsOf(form);
  const isMarked = (/** @type {Field} */ field) => field.required || field.ariaRequired === "true";
  const marksNone = !fields.some(isMarked);
  const isEmpty = (/** @type {Field} */ field) => !field.value && field.type !== "file" && field.checkVisibility();
  return fields.filter(
    (field) => !field.validity.valid || (isEmpty(field) && (marksNone || isMarked(field) || field.type === "password")),
  );
}

/** @param {Element} field */
export function announceChange(field) {
  field.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  field.dispatchEvent(new Event("change", { bubbles: true }));
}

/**
 * Readies a field for typing over its content, and says whether keys are needed: a picker's value is set at once.
 * @param {Element} field
 * @param {string} text
 */
export function prepareTyping(field, text) {
  /** @type {HTMLElement} */ (field).focus();
  if (field instanceof HTMLInputElement && PICKED.includes(field.type)) {
    // Frameworks put a setter of their own on the element, and ignore what goes through it.
    Reflect.set(HTMLInputElement.prototype, "value", text, field);
    announceChange(field);
    return false;
  }
  if (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) {
    field.select();
  } else {
    getSelection()?.selectAllChildren(field);
  }
  return true;
}

/**
 * Gives the field a value, or gives the text that must be typed into it.
 * @param {Field} field
 * @param {SampleFile[]} files
 */
export function fill(field, files) {
  if (field instanceof HTMLSelectElement) {
    field.selectedIndex = [...field.options].findIndex((option) => option.value && !option.disabled);
    announceChange(field);
  } else if (field instanceof HTMLInputElement && field.type === "file") {
    const transfer = new DataTransfer();
    const accepted = field.accept.toLowerCase().replaceAll("image/", "png ");
    const [name, , type, bytes] = files.find(([, word]) => accepted.includes(word)) ?? files[0];
    transfer.items.add(new File([new Uint8Array(bytes)], name, { type, lastModified: 0 }));
    field.files = transfer.files;
    announceChange(field);
  } else if (field.type === "checkbox" || field.type === "radio") {
    // An earlier button of its group may have been chosen by now.
    if (!field.validity.valid) {
      field.click();
    }
  } else if (prepareTyping(field, sampleFor(field))) {
    return sampleFor(field);
  }
  return "";
}
