// The tree that is drawn: the document, with shadow roots in the place of their hosts' children.
import { wrap } from "./native.js";

/** @type {WeakMap<Element, ShadowRoot>} */
const shadows = new WeakMap();
/** @type {Set<WeakRef<ShadowRoot>>} */
const knownShadows = new Set();
/** A closed root's slots do not tell which slot a node is in. @type {WeakMap<Node, Element>} */
const slots = new WeakMap();
const changes = { seen: true, observer: new MutationObserver(noteChange) };

export function noteChange() {
  changes.seen = true;
}

/** Whether anything has changed since this was last asked. */
export function takeChange() {
  const seen = changes.seen || changes.observer.takeRecords().length > 0;
  changes.seen = false;
  return seen;
}

/** @param {Document | ShadowRoot} root */
export function adopt(root) {
  changes.observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
  if (root instanceof ShadowRoot && !shadows.has(root.host)) {
    shadows.set(root.host, root);
    knownShadows.add(new WeakRef(root));
  }
  return root;
}

export function watchTree() {
  adopt(document);
  wrap(Element.prototype, "attachShadow", (call) => adopt(call()));
}

/** The document and the shadow roots in it. */
export function roots() {
  /** @type {(Document | ShadowRoot)[]} */
  const found = [document];
  for (const reference of knownShadows) {
    const root = reference.deref();
    if (!root) {
      knownShadows.delete(reference);
    } else if (root.isConnected) {
      found.push(root);
    }
  }
  return found;
}

/** @param {Element} element */
export function shadowOf(element) {
  if (element.shadowRoot && !shadows.has(element)) {
    adopt(element.shadowRoot);
  }
  return shadows.get(element);
}

/**
 * @param {Element} element
 * @returns {Node[]}
 */
export function childrenOf(element) {
  const assigned = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
  assigned.forEach((node) => slots.set(node, element));
  if (element instanceof HTMLDetailsElement && !element.open) {
    return [...element.querySelectorAll(":scope > summary")];
  }
  return assigned.length ? assigned : [...(shadowOf(element) ?? element).childNodes];
}

/**
 * A node's element and those around it, innermost first.
 * @param {Node} node
 */
export function lineage(node) {
  const elements = [];
  /** @type {Node | null} */
  let at = node;
  while (at) {
    if (at instanceof Element) {
      elements.push(at);
    }
    at = slots.get(at) ?? (at instanceof ShadowRoot ? at.host : at.parentNode);
  }
  return elements;
}

/** @param {{x: number, y: number}} point */
export function elementAt({ x, y }) {
  let found = document.elementFromPoint(x, y);
  for (let inner = found; inner; inner = shadowOf(inner)?.elementFromPoint(x, y) ?? null) {
    if (inner === found && shadowOf(inner)?.elementFromPoint(x, y) === inner) {
      break;
    }
    found = inner;
  }
  return found;
}
