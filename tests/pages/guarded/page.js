// A link and a request that the server answers with a 401 prompt.
import { on, say, sayOn } from "./shared.js";

on("peek", "click", async () => say(`Status ${(await fetch("/private")).status}`));
sayOn("run", "click", "Ran");
