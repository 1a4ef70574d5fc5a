// A clock, a random token and a gauge. The patch names the one whose label also has a real change.
import { PATCH, element, on } from "./shared.js";

async function refresh() {
  const { time, token, memory } = await (await fetch("/readings")).json();
  element("clock").textContent = `${PATCH === "clock" ? "Failed" : "Saved"} at ${time}`;
  element("token").textContent = `Session ${token} is ${PATCH === "token" ? "closed" : "open"}`;
  element("gauge").textContent = `Memory: ${memory} kB ${PATCH === "gauge" ? "used" : "free"}`;
}

on("refresh", "click", refresh);
refresh();
