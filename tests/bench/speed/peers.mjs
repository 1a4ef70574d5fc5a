// node peers.mjs JOB FOLDER ORDERS PEERS: serves a folder, lets a peer work on it, and prints what that took.
import { execFile } from "node:child_process";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { extname, join } from "node:path";
import { promisify } from "node:util";

const [job, folder, ordersFile, peers] = process.argv.slice(2);
const orders = JSON.parse(await readFile(ordersFile, "utf8"));
const { chromium } = createRequire(`${peers}/`)("playwright-core");
const TYPES = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".json": "application/json" };
const AsyncFunction = (async () => {}).constructor;
const screen = { viewport: { width: 1280, height: 1024 } };

const server = createServer(async (request, response) => {
  const path = new URL(request.url, "http://localhost").pathname.replace(/\/$/, "/index.html");
  const body = await readFile(join(folder, path)).catch(() => null);
  response.writeHead(body ? 200 : 404, { "content-type": TYPES[extname(path)] ?? "text/plain" }).end(body);
});
await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
const address = `http://127.0.0.1:${server.address().port}/`;
const launch = () => chromium.launch({ executablePath: process.env.CHROME });

/** Runs statements in a new context, with an aria snapshot after each. Gives the seconds of the statements. */
async function perform(browser, statements, patience) {
  const context = await browser.newContext(screen);
  try {
    const page = await context.newPage();
    await page.goto(address);
    page.setDefaultTimeout(patience);
    const began = performance.now();
    for (const statement of statements) {
      await new AsyncFunction("page", statement)(page);
      await page.locator("body").ariaSnapshot();
    }
    return (performance.now() - began) / 1000;
  } finally {
    await context.close();
  }
}

const jobs = {
  /** As for Patchwalk, the second launch is timed. */
  async steps() {
    const browser = await launch();
    await perform(browser, orders, 30000);
    return { seconds: await perform(browser, orders, 30000), done: orders.length };
  },

  /** Two workers each run all the tests, as for an old and a new version. Only the tests that pass are timed. */
  async tests() {
    const browsers = await Promise.all([launch(), launch()]);
    let [seconds, done] = [0, 0];
    for (const test of orders) {
      const began = performance.now();
      const outcomes = await Promise.allSettled(browsers.map((browser) => perform(browser, test, 2000)));
      if (outcomes.every((outcome) => outcome.status === "fulfilled")) {
        [seconds, done] = [seconds + (performance.now() - began) / 1000, done + 1];
      }
    }
    return { seconds, done };
  },

  /** Its default actions and properties, timed from its first state to its last. */
  async bombadil() {
    const options = ["--headless", "--no-sandbox", "--time-limit", "20s", "--output-path", "/tmp/trace"];
    const run = promisify(execFile)(`${peers}/node_modules/.bin/bombadil`, ["browser", "test", ...options, address]);
    // A property that fails is no matter here.
    await run.catch((error) => console.error(error.message));
    const lines = (await readFile("/tmp/trace/trace.jsonl", "utf8")).trim().split("\n");
    const states = lines.map((line) => JSON.parse(line));
    const seconds = (states.at(-1).timestamp - states[0].timestamp) / 1e6;
    return { seconds, done: states.slice(1).filter((state) => state.action).length };
  },
};

console.log(JSON.stringify(await jobs[job]()));
process.exit(0);
