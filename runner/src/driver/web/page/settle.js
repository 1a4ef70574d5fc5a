// Lets the page finish what an event began.
import { runTimer } from "./clock.js";
import { attempt, overhear, real, wrap } from "./native.js";
import { noteChange, roots, takeChange } from "./tree.js";
import { isAwaitingWork } from "./work.js";

/** An animation with more than this to go is a countdown, not a transition. */
const LONGEST_TRANSITION = 2000;
/** A page that changes in this many frames in a row, with no timer behind it, follows a feed. */
const MAX_RESTLESS_FRAMES = 20;
/** A frame that is out of sight is never drawn. */
const FRAME_TIMEOUT = 50;
/** The driver hears from the page this often, which tells it work from a hang. */
const SLICE = 400;

/** In a frame that may not run scripts, no callback is ever called. */
const runsScripts = !matchMedia("(scripting: none)").matches;
const turns = new MessageChannel();
/** @type {(() => void)[]} */
const awaitingTurn = [];
turns.port1.onmessage = () => awaitingTurn.shift()?.();
/** @type {WeakSet<Animation>} */
const held = new WeakSet();

/** Lets the tasks run that are queued now. */
function turn() {
  return new real.Promise((resolve) => {
    if (!runsScripts) {
      return resolve(undefined);
    }
    awaitingTurn.push(() => resolve(undefined));
    real.postMessage.call(turns.port2, 0);
  });
}

/** Observers of size and visibility, and the ends of animations, are told only when a frame is drawn. */
export async function frame() {
  await new real.Promise((resolve) => {
    runsScripts || resolve(undefined);
    real.requestAnimationFrame(resolve);
    real.setTimeout(resolve, FRAME_TIMEOUT);
    real.askForAFrame?.("");
  });
  await turn();
}

function animations() {
  return roots().flatMap((root) =>
    root.getAnimations().filter((animation) => animation.timeline === document.timeline),
  );
}

/** @param {Animation} animation */
function timeToGo(animation) {
  return Number(animation.effect?.getComputedTiming().endTime) - Number(animation.currentTime);
}

/** Ends the transitions and holds the rest still. Says whether any ended. */
function finishAnimations() {
  const running = animations().filter((animation) => animation.playState === "running");
  for (const animation of running.filter((animation) => !(timeToGo(animation) <= LONGEST_TRANSITION))) {
    animation.pause();
    animation.currentTime = 0;
    held.add(animation);
  }
  const ending = running.filter((animation) => animation.playState === "running");
  ending.forEach((animation) => attempt(() => animation.finish(), undefined));
  return ending.length > 0;
}

/** Moves the animations that are held by the length of a step. */
export function advanceAnimations() {
  for (const animation of animations().filter((animation) => held.has(animation) && isFinite(timeToGo(animation)))) {
    animation.currentTime = Number(animation.currentTime) + LONGEST_TRANSITION;
    if (timeToGo(animation) <= 0) {
      attempt(() => animation.finish(), undefined);
    }
  }
}

/**
 * Runs the timers that are due by `time`, as the pause between two inputs does.
 * @param {number} time
 */
export async function pause(time) {
  do {
    await turn();
  } while (runTimer(time));
}

/**
 * Says whether the page has settled, and whether anything at all happened.
 * @param {number} time The date at which the step ends.
 * @param {() => void} glimpse Looks at the page before a long timer may change it.
 */
export async function settle(time, glimpse) {
  const deadline = real.now() + SLICE;
  let [hasStirred, mayAnimate, restlessFrames] = [false, true, 0];
  while (restlessFrames < MAX_RESTLESS_FRAMES) {
    if (real.now() > deadline) {
      return { isSettled: false, hasStirred };
    }
    await turn();
    mayAnimate ||= takeChange();
    if (isAwaitingWork()) {
      await new real.Promise((resolve) => real.setTimeout(resolve, 1));
    } else if (mayAnimate && finishAnimations()) {
      await frame();
    } else if (runTimer(time, glimpse)) {
      mayAnimate = false;
    } else {
      takeChange();
      await frame();
      if (!takeChange() && !isAwaitingWork() && !finishAnimations() && !runTimer(time, glimpse)) {
        break;
      }
      [mayAnimate, restlessFrames] = [true, restlessFrames + 1];
    }
    hasStirred = true;
  }
  return { isSettled: true, hasStirred };
}

export function watchTasks() {
  // Schedulers chain their work through messages, with no change to the tree until the last.
  wrap(MessagePort.prototype, "postMessage", (call) => (noteChange(), call()));
  overhear(window, ["message", "scroll", "popstate", "hashchange"], noteChange);
}
