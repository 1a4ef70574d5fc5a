// Requests of which nothing shows. The patch names the one that goes wrong.
import { PATCH, on, say } from "./shared.js";

on("order", "click", () => {
  const body = JSON.stringify({ item: "tea", count: PATCH === "data" ? "two" : 2 });
  fetch("/order", { method: "POST", headers: { "content-type": "application/json" }, body });
  say("Ordered");
});
on("track", "click", () => {
  fetch("/parcel");
  say("Tracked");
});
