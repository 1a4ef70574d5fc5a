// Shows and changes what its server keeps in a file.
import { on, say } from "./shared.js";

const ask = async (path, options) => say(await (await fetch(path, options)).text());

on("empty", "click", () => ask("/empty", { method: "POST" }));
ask("/stock");
