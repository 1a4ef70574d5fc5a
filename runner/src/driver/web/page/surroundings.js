// What a page learns from outside itself, made the same on both sides.
import { wrap } from "./native.js";

let randomState = 1;
/** How often the page has asked to print since it was last read. */
let printings = 0;
/** How many downloads it has begun since it last settled. */
let downloads = 0;

/** Marsaglia's xorshift, scrambled so that neighbouring seeds part at once. */
function randomWord() {
  randomState ^= randomState << 13;
  randomState ^= randomState >>> 17;
  randomState ^= randomState << 5;
  return Math.imul(randomState ^ (randomState >>> 15), 0x2c1b3c6d) >>> 0;
}

/**
 * Each step starts a sequence of its own, so that a version which draws more numbers stays in step with the other.
 * @param {number} seed
 */
export function reseed(seed) {
  randomState = Math.imul(seed + 1, 0x9e3779b1) | 1;
}

export function pinRandomNumbers() {
  Math.random = () => randomWord() / 2 ** 32;
  wrap(Crypto.prototype, "getRandomValues", (call, _, [array]) => {
    call();
    const bytes = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
    bytes.set(bytes.map(() => randomWord() >>> 24));
    return array;
  });
  wrap(Crypto.prototype, "randomUUID", () =>
    "xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx".replace(/x/g, () => (randomWord() >>> 28).toString(16)),
  );
}

export function installSurroundings() {
  // The sandbox has no network device, which would send applications into their offline mode.
  Object.defineProperty(Navigator.prototype, "onLine", { get: () => true });
  wrap(window, "print", () => void (printings += 1));
  const navigation = /** @type {any} */ (window).navigation;
  navigation?.addEventListener(
    "navigate",
    (/** @type {any} */ event) => (downloads += Number(event.downloadRequest !== null)),
  );
}

export function takeDownloads() {
  const count = downloads;
  downloads = 0;
  return count;
}

export function takePrintings() {
  const count = printings;
  printings = 0;
  return count;
}
