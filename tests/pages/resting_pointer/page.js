// Scrolling to the list brings another row under a pointer that rests, if the rows have other heights.
import { PATCHED, element } from "./shared.js";

element("coffees").style.height = PATCHED ? "2000px" : "";
