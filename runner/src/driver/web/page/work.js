// Work that the page has handed to a server, a worker or the browser, and whose answer it awaits.
import { attempt, overhear, real, wrap } from "./native.js";
import { noteRequest } from "./storing.js";

/**
 * @typedef {object} Errand
 * @property {string} name What errands of its kind have in common.
 * @property {number} began When the first of its kind began in this step, since a poll is followed by the next.
 * @property {{first: number, later: number}} patience How long it is awaited, before and after one has outlasted that.
 */

const REQUEST = { first: 8000, later: 500 };
/** Not every message has an answer. */
const MESSAGE = { first: 1500, later: 150 };

/** @type {Set<Errand>} */
const errands = new Set();
/** The names of errands that have outlasted their patience, such as a long poll. @type {Set<string>} */
export const endless = new Set();
/** @type {WeakMap<object, (() => void)[]>} */
const unanswered = new WeakMap();
/** @type {WeakMap<XMLHttpRequest, string>} */
const addresses = new WeakMap();
/** @type {Map<string, number>} */
const beginnings = new Map();
let wasFed = false;

/**
 * Gives the function that ends the errand.
 * @param {string} name
 */
function begin(name, patience = REQUEST) {
  const kind = name.replace(/[?#].*/, "").replace(/[^/]*\d[^/]*/g, "#");
  const errand = { name: kind, began: beginnings.get(kind) ?? real.now(), patience };
  beginnings.set(kind, errand.began);
  errands.add(errand);
  return () => void errands.delete(errand);
}

export function renewPatience() {
  beginnings.clear();
}

export function isAwaitingWork() {
  for (const errand of errands) {
    if (real.now() - errand.began >= (endless.has(errand.name) ? errand.patience.later : errand.patience.first)) {
      endless.add(errand.name);
      errands.delete(errand);
    }
  }
  return errands.size > 0;
}

/**
 * @param {any} owner
 * @param {string[]} methods
 * @param {(self: any, args: any[]) => string} name
 */
function followPromises(owner, methods, name) {
  // The page gets the derived promise, so that a rejection which it ignores still counts as uncaught.
  methods.forEach((method) => wrap(owner, method, (call, self, args) => call().finally(begin(name(self, args)))));
}

/**
 * @param {any} owner
 * @param {string[]} methods
 * @param {string[]} endings The events of the method's result, or else of its object, that end the errand.
 * @param {(self: any) => string} name
 */
function followEvents(owner, methods, endings, name) {
  for (const method of methods) {
    wrap(owner, method, (call, self) => {
      const result = call();
      if (self.readyState !== XMLHttpRequest.DONE) {
        overhear(result ?? self, endings, begin(name(self)));
      }
      return result;
    });
  }
}

/**
 * @param {any} owner
 * @param {string} method
 * @param {string} name
 */
function followMessages(owner, method, name) {
  wrap(owner, method, (call, self) => {
    call();
    if (!unanswered.has(self)) {
      unanswered.set(self, []);
      overhear(self, ["message", "error", "close"], () => unanswered.get(self)?.shift()?.());
    }
    unanswered.get(self)?.push(begin(name, MESSAGE));
  });
}

/** Whether something can speak to the page unasked, and so at any time. */
export function hasFeeds() {
  return wasFed || endless.size > 0 || Boolean(attempt(() => navigator.serviceWorker?.controller, null));
}

export function followWork() {
  const bodies = ["json", "text", "blob", "bytes", "arrayBuffer", "formData"];
  followPromises(window, ["fetch"], (_, [request, options]) => {
    noteRequest(options?.method ?? request?.method);
    return String(request?.url ?? request);
  });
  followPromises(Response.prototype, bodies, (response) => response.url);
  followPromises(Blob.prototype, bodies, () => "file");
  followPromises(ReadableStreamDefaultReader.prototype, ["read"], () => "stream");
  followPromises(HTMLImageElement.prototype, ["decode"], () => "picture");
  followPromises(WebAssembly, ["compile", "compileStreaming", "instantiate", "instantiateStreaming"], () => "wasm");
  followPromises(window.crypto.subtle, ["digest", "encrypt", "decrypt", "sign", "importKey", "deriveKey"], () => "key");
  followPromises(navigator.clipboard, ["write", "writeText", "read", "readText"], () => "clipboard");

  wrap(XMLHttpRequest.prototype, "open", (call, request, args) => {
    noteRequest(args[0]);
    addresses.set(request, String(args[1]));
    return call();
  });
  followEvents(XMLHttpRequest.prototype, ["send"], ["loadend"], (request) => addresses.get(request) ?? "");
  followEvents(FileReader.prototype, ["readAsText", "readAsDataURL", "readAsArrayBuffer"], ["loadend"], () => "file");
  followEvents(IDBFactory.prototype, ["open"], ["success", "error", "blocked"], () => "database");
  followEvents(IDBDatabase.prototype, ["transaction"], ["complete", "abort"], () => "database");

  // The browser answers these in its own time.
  for (const method of ["back", "forward", "go"]) {
    wrap(
      History.prototype,
      method,
      (call) => (overhear(window, ["popstate", "pagehide"], begin("history", MESSAGE)), call()),
    );
  }
  wrap(window, "close", (call) => (begin("closing", MESSAGE), call()));

  followMessages(Worker.prototype, "postMessage", "worker");
  followMessages(WebSocket.prototype, "send", "socket");
  for (const name of ["WebSocket", "EventSource", "Worker", "SharedWorker"]) {
    /** @type {ProxyHandler<new () => EventTarget>} */
    const handler = {
      construct(constructor, args, subclass) {
        const feed = Reflect.construct(constructor, args, subclass);
        wasFed = true;
        name.endsWith("Worker") || overhear(feed, ["open", "close", "error"], begin("connection"));
        return feed;
      },
    };
    attempt(() => Reflect.set(window, name, new Proxy(Reflect.get(window, name), handler)), false);
  }
}
