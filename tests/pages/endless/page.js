// Two buttons and a feed that bring up new controls for ever.
import { element, on } from "./shared.js";

const month = new Date(2020, 0);
const feed = element("feed");
const append = (list, row) => list.insertAdjacentHTML("beforeend", `<div>${row(list.children.length + 1)}</div>`);

function nextMonth() {
  month.setMonth(month.getMonth() + 1);
  const name = month.toLocaleDateString("en", { month: "long", year: "numeric" });
  element("calendar").replaceChildren(Object.assign(document.createElement("button"), { onclick: nextMonth }));
  element("calendar").firstChild.textContent = name;
}

function loadStories() {
  while (feed.scrollHeight < feed.scrollTop + 120) {
    append(feed, (number) => `<button>Story ${number}</button>`);
  }
}

on("add", "click", () => append(element("rows"), (number) => `<label><input type="checkbox">Row ${number}</label>`));
on("next", "click", nextMonth);
on("feed", "scroll", loadStories);
loadStories();
