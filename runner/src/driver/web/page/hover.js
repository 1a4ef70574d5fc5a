// The elements for which a style sheet shows something more while the pointer is on them.
import { sheetOutlines } from "./sheets.js";
import { roots } from "./tree.js";

/** @param {Element} element */
function isHidden(element) {
  const box = element.getBoundingClientRect();
  const isDrawn = element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
  return !isDrawn || box.width < 2 || box.height < 2 || box.right + scrollX <= 0;
}

export function hoverHosts() {
  /** @type {Set<Element | null | undefined>} */
  const hosts = new Set();
  for (const root of roots()) {
    for (const { host, shown } of sheetOutlines([root]).flatMap(({ reveals }) => reveals)) {
      for (const element of [...root.querySelectorAll(shown)].filter(isHidden)) {
        const sibling = element.previousElementSibling;
        hosts.add(sibling?.matches(host) ? sibling : element.parentElement?.closest(host));
      }
    }
  }
  return hosts;
}
