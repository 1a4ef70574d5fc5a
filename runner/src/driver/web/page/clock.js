// Time passes only when the driver lets it, and by the same amount on both sides, so timers cannot race.
import { real } from "./native.js";

/**
 * @typedef {object} Timer
 * @property {number} due
 * @property {number} delay
 * @property {() => void} run
 * @property {boolean} repeats
 * @property {boolean} isGuarded A destructive control has set it.
 */

const FRAME = 16;
/** An animation that has had this many frames in a step gets the rest far apart. */
const SMOOTH_FRAMES = 30;
const SPARSE_FRAME = 100;
/** As in browsers, timers that keep setting each other are slowed to this. */
const LEAST_NESTED_DELAY = 4;
const LEAP = 700;
/** What a late answer sets off still belongs to its step, though the step's time is up. */
const GRACE = { delay: 50, runs: 40 };
/** What a destructive control puts off by up to this long, as for an "Undo", still happens in its own step. */
const GUARDED = { delay: 60000, runs: 400 };
/** Code that asks for the time this often without a break is waiting for it to pass. */
const READS_OF_A_BUSY_WAIT = 20000;

/** @type {Map<number, Timer>} */
const timers = new Map();
/** @type {Set<Timer>} */
const latecomers = new Set();
const clock = { origin: Date.now(), elapsed: 0, lastId: 0, frames: 0, runs: 0, graces: 0, reads: 0, lastRead: 0 };
/** @type {Timer | undefined} */
let running;
let isGuarding = false;

function elapsed() {
  if (++clock.reads > READS_OF_A_BUSY_WAIT) {
    const now = real.now();
    clock.elapsed += clock.reads > READS_OF_A_BUSY_WAIT + 1 ? now - clock.lastRead : 0;
    clock.lastRead = now;
  }
  return clock.elapsed;
}

/**
 * @param {() => void} run
 * @param {number} delay
 * @param {boolean} repeats
 */
function schedule(run, delay, repeats) {
  const least = repeats || clock.runs > SMOOTH_FRAMES ? LEAST_NESTED_DELAY : 0;
  const isGuarded = running ? running.isGuarded : isGuarding;
  const timer = { run, repeats, isGuarded, delay: Math.max(delay | 0, least), due: 0 };
  timer.due = clock.elapsed + timer.delay;
  timers.set(++clock.lastId, timer);
  if (!running && !repeats && timer.delay <= GRACE.delay) {
    latecomers.add(timer);
  }
  return clock.lastId;
}

/** @param {number} time The date at which this document was opened. */
export function startClock(time) {
  clock.origin = time;
}

/** @param {number} time The date at which a step begins. */
export function moveClockTo(time) {
  clock.elapsed = Math.max(clock.elapsed, time - clock.origin);
  clock.frames = clock.runs = clock.graces = clock.reads = 0;
  latecomers.clear();
}

/**
 * Says whether a destructive control is at work. Its timers end with it, or their requests would leave in a later step.
 * @param {boolean} isAtWork
 */
export function guardTimers(isAtWork) {
  if (isGuarding && !isAtWork) {
    timers.forEach((timer, id) => timer.isGuarded && timers.delete(id));
  }
  isGuarding = isAtWork;
}

/** The date. */
export function now() {
  return Math.floor(clock.origin + elapsed());
}

/**
 * Runs the next timer that is due by `time`, and says whether there was one.
 * @param {number} time
 * @param {() => void} [beforeALeap] Called if the timer has waited long enough for a person to read the page. It is
 * given only once the input is over.
 */
export function runTimer(time, beforeALeap) {
  const limit = time - clock.origin;
  /** @type {[number, Timer] | undefined} */
  let next;
  for (const entry of timers) {
    const { due, delay, isGuarded } = entry[1];
    const isHastened = isGuarded && beforeALeap && delay <= GUARDED.delay && clock.graces < GUARDED.runs;
    const isDue = due <= limit || isHastened || (latecomers.has(entry[1]) && clock.graces < GRACE.runs);
    if (isDue && (!next || due < next[1].due)) {
      next = entry;
    }
  }
  if (!next) {
    return false;
  }
  const [id, timer] = next;
  if (timer.delay >= LEAP && (timer.due <= limit || timer.isGuarded)) {
    beforeALeap?.();
  }
  clock.graces += Number(timer.due > limit);
  clock.elapsed = Math.max(clock.elapsed, Math.min(timer.due, limit));
  clock.runs += 1;
  clock.reads = 0;
  timer.due = clock.elapsed + timer.delay;
  if (!timer.repeats) {
    timers.delete(id);
  }
  running = timer;
  try {
    timer.run();
  } catch (error) {
    real.reportError(error);
  }
  running = undefined;
  return true;
}

/** @param {boolean} repeats */
function timerSetter(repeats) {
  return (/** @type {TimerHandler} */ handler, delay = 0, /** @type {unknown[]} */ ...args) =>
    schedule(
      () => (typeof handler === "function" ? handler.apply(window, args) : window.eval(handler)),
      delay,
      repeats,
    );
}

/** @param {FrameRequestCallback} callback */
function requestFrame(callback) {
  const stride = clock.frames < SMOOTH_FRAMES ? FRAME : SPARSE_FRAME;
  const run = () => {
    clock.frames += Number(frameTime !== clock.elapsed);
    frameTime = clock.elapsed;
    callback(clock.elapsed);
  };
  return schedule(run, stride, false);
}
let frameTime = -1;

/** @param {number | undefined} id */
function cancel(id) {
  timers.delete(Number(id));
}

/** @type {WeakMap<Event, number>} */
const eventTimes = new WeakMap();

export function installClock() {
  Object.assign(window, {
    setTimeout: timerSetter(false),
    setInterval: timerSetter(true),
    requestAnimationFrame: requestFrame,
    requestIdleCallback: (/** @type {IdleRequestCallback} */ callback) =>
      schedule(() => callback({ didTimeout: false, timeRemaining: idleTime() }), FRAME, false),
    clearTimeout: cancel,
    clearInterval: cancel,
    cancelAnimationFrame: cancel,
    cancelIdleCallback: cancel,
  });
  Date.now = now;
  performance.now = elapsed;
  window.Date = Date.prototype.constructor = new Proxy(Date, {
    construct: (date, args, subclass) => Reflect.construct(date, args.length ? args : [now()], subclass),
    apply: (date) => new date(now()).toString(),
  });
  // Frameworks drop an event that seems older than its listener.
  Object.defineProperty(Event.prototype, "timeStamp", {
    get() {
      return eventTimes.get(this) ?? eventTimes.set(this, clock.elapsed).get(this);
    },
  });
}

/** Idle work goes on for as long as time remains, so it must run out, and at the same point on both sides. */
function idleTime() {
  let left = 50;
  return () => Math.max(0, (left -= 0.1));
}
