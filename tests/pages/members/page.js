// Shows and sends its secrets, as a careless application would.
import { PATCHED, on, say } from "./shared.js";

on("profile", "click", async () => {
  const secrets = `${await (await fetch("/password")).text()} ${document.cookie} ${localStorage.token ?? "no token"}`;
  say(`${PATCHED ? "Stranger" : "Member"} ${secrets}`);
  fetch(`/password?${new URLSearchParams({ secrets })}`, { method: "POST", body: JSON.stringify({ secrets }) });
});
