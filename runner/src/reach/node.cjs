// Takes V8's precise coverage when the runner asks and at the exit, and sets the marks of the changed functions in it.
"use strict";

function install() {
  const fs = require("fs");
  /** @type {{marks: string, socket: string, options: object, files: Record<string, [number, number, number][]>}} */
  const plan = JSON.parse(fs.readFileSync(`${__dirname}/node.json`, "utf8"));
  if (Object.keys(plan.files).length === 0) return;
  const { fileURLToPath } = require("url");
  const marks = fs.openSync(plan.marks, "r+");
  const session = new (require("inspector").Session)();
  session.connect();
  session.post("Profiler.enable");
  session.post("Profiler.startPreciseCoverage", plan.options);

  /** @param {{url: string, functions: {ranges: {startOffset: number, endOffset: number, count: number}[]}[]}} script */
  function markScript({ url, functions }) {
    const wanted = plan.files[url.startsWith("file:///") ? fileURLToPath(url) : url];
    if (!Array.isArray(wanted)) return;
    const wholes = functions.map(({ ranges }) => ranges[0]).filter(({ count }) => count > 0);
    const ran = new Set(wholes.map(({ startOffset, endOffset }) => `${startOffset} ${endOffset}`));
    for (const [start, end, slot] of wanted) {
      if (ran.has(`${start} ${end}`)) fs.writeSync(marks, "\x01", slot);
    }
  }

  // A session in the same thread answers at once.
  function mark() {
    session.post("Profiler.takePreciseCoverage", (/** @type {unknown} */ _, /** @type {any} */ answer) => {
      try {
        answer.result.forEach(markScript);
      } catch {
        // Nothing of the probes may reach the application.
      }
    });
  }

  const runner = require("net").connect(plan.socket).unref();
  runner.on("error", () => {});
  runner.on("data", () => {
    mark();
    runner.write("\0");
  });
  process.on("exit", mark);
}

try {
  install();
} catch {
  // This Node.js has no inspector, and goes on without probes.
}
