// A clock, a random token and a gauge. The patch names those whose label also has a real change.
import { PATCH, element, on } from "./shared.js";

async function refresh() {
  const { time, token, memory } = await (await fetch("/readings")).json();
  element("clock").textContent = `${PATCH.includes("clock") ? "Failed" : "Saved"} at ${time}`;
  element("token").textContent = `Session ${token} is ${PATCH.includes("token") ? "closed" : "open"}`;
  element("gauge").textContent = `Memory: ${memory} kB ${PATCH.includes("gauge") ? "used" : "free"}`;
}

on("refresh", "click", refresh);
refresh();
