// The web demo's application. Version 1.1 has a persistent fault, a transient one and a harmless change.
"use strict";

const patched = document.documentElement.dataset.version === "1.1";

/** @param {string} id */
function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {string} basket
 * @param {boolean} canPay
 */
function show(basket, canPay) {
  element("basket").textContent = basket;
  element("pay").toggleAttribute("disabled", !canPay);
  element("status").textContent = "Ready";
}

// The persistent fault: a basket can no longer be paid for.
element("tea").onclick = () => show("Green tea", !patched);
element("bread").onclick = () => show("Rye bread", !patched);
element("pay").onclick = () => (element("status").textContent = "Thank you");

// The transient fault: a wrong price, until the next status replaces it.
element("delivery").onclick = () => (element("status").textContent = `Delivery: €${patched ? 20 : 2}`);

// The harmless change: a new caption.
element("about").textContent = patched ? "About us" : "About";
element("about").onclick = () => document.querySelector("dialog")?.showModal();
