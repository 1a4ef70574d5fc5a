// Which elements answer which input, be it through a listener of their own or one that an ancestor holds for them.
import { attempt, wrap } from "./native.js";

/** @typedef {"click" | "double-click" | "right-click" | "hover" | "key" | "focus" | "leave" | "drag" | "drop"} Input */
/** @typedef {{input: Input, selector: string}} Delegation */

/** @type {Record<string, Input>} */
const INPUTS = Object.setPrototypeOf(
  {
    ...{ click: "click", mousedown: "click", mouseup: "click", pointerdown: "click", pointerup: "click" },
    ...{ mouseenter: "hover", mouseover: "hover", pointerenter: "hover", pointerover: "hover" },
    ...{ dblclick: "double-click", doubleclick: "double-click", contextmenu: "right-click" },
    ...{ keydown: "key", keyup: "key", keypress: "key", focus: "focus", focusin: "focus" },
    ...{ blur: "leave", focusout: "leave", change: "leave", drop: "drop" },
  },
  null,
);
const HANDLERS = Object.keys(INPUTS).map((type) => [`on${type}`, type]);

/**
 * How a listener's source picks its elements, and the selector that means the same.
 * @type {[RegExp, (found: string) => string][]}
 */
const PICKINGS = [
  [/\.(?:closest|matches)\??\.?\(\s*(["'`])(?<found>.+?)\1\s*\)/g, (selector) => selector],
  [/\.classList\.contains\(\s*(["'`])(?<found>[\w-]+)\1/g, (name) => `.${name}`],
  [/\.(?:get|has)Attribute\(\s*(["'`])(?<found>data-[\w-]+)\1/g, (name) => `[${name}]`],
  [/\.dataset\??\.(?<found>\w+)/g, (name) => `[data-${name.replace(/[A-Z]/g, "-$&").toLowerCase()}]`],
  [
    /\.(?:tagName|nodeName|localName)(?:\.to\w+Case\(\))?\s*[!=]==?\s*(["'`])(?<found>\w+)\1/g,
    (name) => name.toLowerCase(),
  ],
  [/\.id\s*[!=]==?\s*(["'`])(?<found>[\w-]+)\1/g, (id) => `#${id}`],
  [/\.className\s*[!=]==?\s*(["'`])(?<found>[\w-]+)\1/g, (name) => `.${name}`],
];

/** @type {WeakMap<object, {type: string, listener: object}[]>} */
const registered = new WeakMap();
/** @type {WeakMap<object, string[]>} */
const pickedSelectors = new WeakMap();

export function watchListeners() {
  wrap(EventTarget.prototype, "addEventListener", (call, target, [type, listener]) => {
    call();
    const own = registered.get(target ?? window) ?? [];
    if (INPUTS[type] && listener && !own.some((known) => known.type === type && known.listener === listener)) {
      registered.set(target ?? window, [...own, { type, listener }]);
    }
  });
  wrap(EventTarget.prototype, "removeEventListener", (call, target, [type, listener]) => {
    call();
    const left = registered
      .get(target ?? window)
      ?.filter((known) => known.type !== type || known.listener !== listener);
    if (left) {
      registered.set(target ?? window, left);
    }
  });
}

/** @param {any} listener */
function selectorsOf(listener) {
  let selectors = pickedSelectors.get(listener);
  if (!selectors) {
    const source = attempt(() => Function.prototype.toString.call(listener.handleEvent ?? listener), "");
    selectors = PICKINGS.flatMap(([pattern, selector]) =>
      [...source.matchAll(pattern)].map((match) => selector(match.groups?.found ?? "")),
    ).filter(isSelector);
    pickedSelectors.set(listener, selectors);
  }
  return selectors;
}

/** @param {string} text */
export function isSelector(text) {
  return attempt(() => !document.createDocumentFragment().querySelector(text), false);
}

/**
 * The inputs that a target listens for, and the elements within it for which it does so.
 * @param {any} target
 */
export function listening(target) {
  /** @type {Set<Input>} */
  const inputs = new Set();
  /** @type {Delegation[]} */
  const delegations = [];
  const listeners = [...(registered.get(target) ?? [])];
  for (const [handler, type] of HANDLERS) {
    if (typeof target[handler] === "function") {
      listeners.push({ type, listener: target[handler] });
    }
  }
  // Frameworks listen once, at the top, and keep the real handlers on the elements.
  let isDispatcher = false;
  /** @type {Record<string, {selector?: string, handler: object}[]> | undefined} */
  let ofJQuery;
  for (const key of target === window ? [] : Object.keys(target)) {
    const [value, delegated] = [target[key], /^(?:\$\$|__)([a-z]+)$/.exec(key)?.[1] ?? ""];
    isDispatcher ||= /^_+react(Listening|Container|RootContainer)/.test(key);
    if (/^__react(Props|EventHandlers)/.test(key)) {
      const names = Object.keys(value ?? {}).filter((name) => name.startsWith("on") && value[name]);
      listeners.push(...names.map((name) => ({ type: name.slice(2).toLowerCase(), listener: value[name] })));
    } else if (key.startsWith("jQuery") && value?.events) {
      ofJQuery = value.events;
    } else if (INPUTS[delegated] && value) {
      listeners.push({ type: delegated, listener: value });
    }
  }
  // Before version 3, jQuery keeps them to itself.
  ofJQuery ??= registered.has(target) ? attempt(() => Reflect.get(window, "jQuery")?._data(target, "events"), {}) : {};
  for (const [type, handlers] of Object.entries(ofJQuery ?? {}).filter(([type]) => INPUTS[type])) {
    for (const { selector, handler } of handlers) {
      if (!selector) {
        listeners.push({ type, listener: handler });
      } else if (isSelector(selector)) {
        delegations.push({ input: INPUTS[type], selector });
      }
    }
  }
  for (const { type, listener } of isDispatcher ? [] : listeners) {
    if (INPUTS[type] && Object(listener) === listener) {
      inputs.add(INPUTS[type]);
      delegations.push(...selectorsOf(listener).map((selector) => ({ input: INPUTS[type], selector })));
    }
  }
  return { inputs, delegations };
}

/**
 * Whether a listener would hear an input on its way up from a node, whichever element that listener is meant for.
 * @param {Node | null} node
 * @param {Input} input
 * @returns {boolean}
 */
export function isHeardFrom(node, input) {
  const above = node instanceof ShadowRoot ? node.host : (node?.parentNode ?? null);
  return listening(node ?? window).inputs.has(input) || (node !== null && isHeardFrom(above, input));
}
