// A site whose server is real. The tests put another server's address in partner.txt.
import { element, on, say } from "./shared.js";

element("partner").href = await (await fetch("/partner.txt")).text();
on("refresh", "click", async () => {
  await Promise.all(Array.from({ length: 20 }, (_, part) => fetch(`/partner.txt?part=${part}`)));
  say("Refreshed");
});
on("delete", "click", async () => {
  await fetch("/account/delete", { method: "POST" });
  say("Deleted");
});
