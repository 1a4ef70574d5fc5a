// The least that can regress.
import { PATCHED, sayOn } from "./shared.js";

sayOn("count", "click", PATCHED ? "Three words" : "Two words");
sayOn("clear", "click", "Ready");
