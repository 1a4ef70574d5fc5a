// The patch changes a wording that every section has.
import { PATCHED } from "./shared.js";

document.querySelectorAll("p").forEach((note) => (note.textContent = `Prices ${PATCHED ? "without" : "with"} tax`));
