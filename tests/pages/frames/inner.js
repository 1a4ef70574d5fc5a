// A frame's button, which its address names. The patch changes what it says.
import { PATCHED, element, sayOn } from "./shared.js";

const name = location.search.slice(1);
element("button").textContent = name;
sayOn("button", "click", `${name} ${PATCHED ? "fails" : "works"}`);
