// A drawer that slides for 0.3 s, and spinners that never stop.
import { element, on } from "./shared.js";

const drawer = element("drawer");
let turns = 0;

setInterval(() => (element("spinner").textContent = "|/-\\"[++turns % 4]), 70);
on("open", "click", () => (drawer.style.translate = "100px"));
on("shut", "click", () => (drawer.style.translate = "0px"));
on("drawer", "transitionrun", () => (drawer.textContent = "Sliding"));
on("drawer", "transitionend", () => (drawer.textContent = drawer.style.translate === "100px" ? "Open" : "Closed"));
