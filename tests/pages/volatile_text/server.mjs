import { randomInt, randomUUID } from "node:crypto";
import { serve } from "./serve.mjs";

// The browser's own clock and random numbers are the same on both sides, and would be no noise.
const time = () => new Date().toISOString().slice(11, -1);
serve({ "/readings": () => JSON.stringify({ time: time(), token: randomUUID(), memory: randomInt(9973) }) });
