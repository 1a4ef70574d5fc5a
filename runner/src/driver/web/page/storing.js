// Whether a page has put anything away that a reload should bring back.
import { attempt, real, wrap } from "./native.js";

const WRITING_VERB = /^(post|put|patch|delete)$/i;

const storing = { ever: false, lately: false, content: "" };

/**
 * A server may have kept what a script has sent it.
 * @param {unknown} verb
 */
export function noteRequest(verb) {
  WRITING_VERB.test(String(verb)) && noteStoring();
}

function noteStoring() {
  storing.ever = storing.lately = true;
}

/** An assignment to a property of the storage calls no method. */
function storedContent() {
  return attempt(() => real.stringify({ ...localStorage }), "");
}

export function watchStoring() {
  storing.content = storedContent();
  /** @type {[any, string[]][]} */
  const writers = [
    [Storage.prototype, ["setItem", "removeItem", "clear"]],
    [IDBObjectStore.prototype, ["put", "add", "delete", "clear"]],
    [IDBCursor.prototype, ["update", "delete"]],
    [Reflect.get(window, "cookieStore"), ["set", "delete"]],
    [Object.getOwnPropertyDescriptor(Document.prototype, "cookie"), ["set"]],
  ];
  for (const [owner, methods] of writers) {
    methods.forEach((method) => wrap(owner, method, (call) => (noteStoring(), call())));
  }
  Object.defineProperty(Document.prototype, "cookie", writers[writers.length - 1][0]);
}

export function hasStoredSomething() {
  return storing.ever || attempt(() => localStorage.length + sessionStorage.length, 0) > 0;
}

/** Whether it has done so since this was last asked, and what its local storage has now. */
export function takeStoring() {
  const content = storedContent();
  const hasStored = storing.lately || content !== storing.content;
  Object.assign(storing, { lately: false, content });
  return { hasStored, content };
}
