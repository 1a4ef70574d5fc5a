// Faults that show nowhere on the screen. The patch has them all.
import { PATCH, on } from "./shared.js";

on("account", "click", () => fetch("/api/me", { headers: PATCH ? {} : { "X-Tenant": "north" } }));
on("count", "click", () => new Worker("/worker.js").postMessage(PATCH ? null : []));
on("vote", "click", () => PATCH || fetch("/api/vote"));
