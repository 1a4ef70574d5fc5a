// A row of like panels, each of which begins with a text that can be edited.
import { element } from "./shared.js";

const card = (name) => `<div class="card"><b contenteditable>${name}</b> <button>Share</button></div>`;
element("cards").innerHTML = [..."ABCDEFGHIJ"].map((letter) => card(`Card ${letter}`)).join("");
