// What the driver calls. It runs in every document before the application's own scripts.
import { beginTyping, choose, dropOffset, fillNext, focusTarget, hasStrayed } from "./act.js";
import { locate, locateInFrame, screenBox, selectOption, shortcut, signs } from "./act.js";
import { screenAddress } from "./anchor.js";
import { areasOf } from "./areas.js";
import { guardTimers, installClock, moveClockTo, startClock } from "./clock.js";
import { describe, frames, sent } from "./describe.js";
import { forgetGlimpses, glimpse } from "./fleeting.js";
import { beginTabbing, forgetTabStops, markFocus, noteTabStop } from "./focus.js";
import { watchListeners } from "./listeners.js";
import { watchMedia } from "./media.js";
import { attempt, real, wrap } from "./native.js";
import { addPictures, keepDrawings } from "./pictures.js";
import { canGoBack, latest, read } from "./read.js";
import { measureRoom } from "./room.js";
import { pageDown, scrollDown, watchScrolling } from "./scroll.js";
import { dropStraySelections } from "./selection.js";
import { advanceAnimations, pause, settle, watchTasks } from "./settle.js";
import { takeStoring, watchStoring } from "./storing.js";
import { addStyling } from "./styling.js";
import { installSurroundings, pinRandomNumbers, reseed, takeDownloads, takePrintings } from "./surroundings.js";
import { adopt, watchTree } from "./tree.js";
import { survey } from "./walk.js";
import { endless, followWork, hasFeeds, renewPatience } from "./work.js";

/**
 * @typedef {object} GuardState
 * @property {boolean} isShut Nothing may go to a real host, since a destructive control is at work.
 * @property {string[]} login The texts that a login has typed, while it is under way.
 */
/** @typedef {{time: number, seed: number, guard: GuardState}} Moment */

const NAME = "__patchwalk";
const isLate = document.scripts.length > 0 || document.readyState !== "loading";
let readings = 0;
let stepTime = 0;
/** @type {GuardState} */
let guardState = { isShut: false, login: [] };

const api = {
  /**
   * @param {Moment} moment
   * @param {boolean} pinsRandomNumbers
   * @param {boolean} hasRealHosts
   */
  open(moment, pinsRandomNumbers, hasRealHosts) {
    // A pop-up's first document can give way to another in the same window.
    adopt(document);
    startClock(moment.time);
    stepTime = moment.time;
    // Frames must not draw the same numbers as their page.
    reseed(moment.seed + (window === top ? 0 : 1e6 + parent.length));
    pinsRandomNumbers && pinRandomNumbers();
    guardState = moment.guard;
    // The script that asked goes on before the driver can tell the page what the answer was.
    hasRealHosts && wrap(window, "confirm", (call) => call() && (guardTimers(true), true));
  },

  /** @param {Moment} moment */
  beginStep(moment) {
    guardState = moment.guard;
    guardTimers(guardState.isShut);
    if (moment.time > stepTime) {
      stepTime = moment.time;
      moveClockTo(moment.time);
      reseed(moment.seed + (window === top ? 0 : 1e6));
      advanceAnimations();
      renewPatience();
      forgetGlimpses();
      forgetTabStops();
    }
  },

  /**
   * @param {number} time
   * @param {string[]} knownEndless
   * @param {{x: number, y: number} | null} pointer Where that was used in this document.
   */
  async settle(time, knownEndless, pointer) {
    knownEndless.forEach((name) => endless.add(name));
    const report = await settle(time, glimpse);
    const keepsPointer = pointer !== null && !hasStrayed(pointer);
    return { ...report, keepsPointer, downloads: takeDownloads(), endless: [...endless], hasFeeds: hasFeeds() };
  },

  /**
   * @param {object} request
   * @param {number} request.readings How many readings of this document the driver has received.
   * @param {number} request.next The first number that no subtree has.
   * @param {Record<string, number>} request.frames The numbers of the frames' contents.
   * @param {string | null} request.origin The application's own.
   * @param {boolean} request.noPixels
   * @param {boolean} request.wantsStorage
   */
  async read(request) {
    if (request.readings !== readings) {
      sent.clear();
    }
    readings = request.readings + 1;
    const reply = { next: request.next, frames: request.frames, nodes: [] };
    survey.noPixels = request.noPixels;
    const windows = read(request.origin);
    const failure = survey.failure;
    [measureRoom, addStyling, markFocus].forEach((add) => attempt(() => add(windows), undefined));
    await addPictures(windows, survey.pictures).catch(() => {});
    if (window !== top) {
      Object.assign(windows[0], { role: "group", props: {}, actions: new Set() });
    }
    const numbers = windows.map((root) => describe(root, { left: 0, top: 0 }, reply));
    const [load] = /** @type {PerformanceNavigationTiming[]} */ (real.getEntriesByType("navigation"));
    const storing = takeStoring();
    return {
      tree: `{"nodes":[${reply.nodes}],"windows":[${numbers}]}`,
      next: reply.next,
      url: location.href,
      screenUrl: screenAddress(windows[0]),
      status: load?.responseStatus ?? 0,
      printings: takePrintings(),
      // What a document stores as it loads, a reload would only store again.
      hasStored: storing.hasStored && readings > 1,
      localStorage: request.wantsStorage && (storing.hasStored || readings === 1) ? storing.content : "",
      failure,
    };
  },

  /**
   * @param {Element} element
   * @param {string} frame
   */
  nameFrame: (element, frame) => void frames.set(element, frame),
  adopt: (/** @type {ShadowRoot} */ root) => void adopt(root),
  scrollDown: () => scrollDown(survey.panes),
  pageDown: () => pageDown(survey.panes),
  areas: (/** @type {{start: number, end: number}} */ rows) => areasOf(latest.windows, rows),
  goBack: () => canGoBack() && history.back(),
  /** @param {Record<string, [string, string][] | undefined>} origins */
  store: (origins) =>
    origins[location.origin]?.forEach(
      ([name, value]) => localStorage.getItem(name) ?? localStorage.setItem(name, value),
    ),
  guardState: () => guardState,
  /** Whether this script came before the document's own. */
  arrival: () => (location.href === "about:blank" ? "blank" : isLate ? "late" : "first"),
  ...{ pause, choose, locate, locateInFrame, focusTarget, beginTyping, selectOption, fillNext },
  ...{ dropOffset, shortcut, screenBox, signs, beginTabbing, noteTabStop },
};

if (!(NAME in window)) {
  Object.defineProperty(window, NAME, { value: api });
  const parts = [installClock, installSurroundings, followWork, watchTree, watchTasks, watchListeners, watchScrolling];
  parts.push(watchMedia, watchStoring, keepDrawings, dropStraySelections);
  parts.forEach((install) => attempt(install, undefined));
}
