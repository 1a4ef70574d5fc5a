// The pop-up's script.
import { PATCHED, sayOn } from "./shared.js";

sayOn("count", "click", PATCHED ? "Three words" : "Two words");
