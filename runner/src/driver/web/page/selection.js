// The word that a double click selects in passing.
import { overhear, real } from "./native.js";

/** The highlight would stay until the next click, which one side may get alone, and so differ on the screens. */
export function dropStraySelections() {
  overhear(window, ["dblclick"], () => {
    const word = getSelection()?.anchorNode;
    const isStray = () => {
      const selection = getSelection();
      const isKept = selection?.type === "Range" && selection.anchorNode === word;
      return isKept && word instanceof Text && !word.parentElement?.isContentEditable;
    };
    real.setTimeout(() => isStray() && getSelection()?.removeAllRanges());
  });
}
