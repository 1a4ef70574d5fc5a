// The browser's own functions, taken before the application or Patchwalk replaces them.

export const real = {
  now: performance.now.bind(performance),
  setTimeout: window.setTimeout.bind(window),
  requestAnimationFrame: window.requestAnimationFrame.bind(window),
  addEventListener: EventTarget.prototype.addEventListener,
  postMessage: MessagePort.prototype.postMessage,
  getComputedStyle: window.getComputedStyle.bind(window),
  matchMedia: window.matchMedia.bind(window),
  reportError: window.reportError.bind(window),
  getEntriesByType: performance.getEntriesByType.bind(performance),
  /** Has the driver draw a frame, where the browser draws none by itself. @type {((_: "") => void) | undefined} */
  askForAFrame: Reflect.get(window, "__patchwalkDraw"),
  stringify: JSON.stringify,
  Promise,
};

/**
 * Puts `around` in the place of a method, if this browser and this page have it.
 * @param {any} owner
 * @param {string} name
 * @param {(call: () => any, self: any, args: any[]) => any} around
 */
export function wrap(owner, name, around) {
  if (typeof owner?.[name] === "function") {
    owner[name] = new Proxy(owner[name], {
      apply: (method, self, args) => around(() => Reflect.apply(method, self, args), self, args),
    });
  }
}

/**
 * Listens without counting as one of the application's listeners.
 * @param {EventTarget} target
 * @param {string[]} types
 * @param {() => void} listener
 */
export function overhear(target, types, listener) {
  types.forEach((type) => real.addEventListener.call(target, type, listener, true));
}

/**
 * Gives what `work` gives, or `fallback` if the application makes it throw.
 * @template T
 * @param {() => T} work
 * @param {T} fallback
 * @returns {T}
 */
export function attempt(work, fallback) {
  try {
    return work();
  } catch {
    return fallback;
  }
}
