// A single-page application. The patch names what goes wrong with its routes.
import { PATCH, element, on, say } from "./shared.js";

function show(how) {
  const isHome = location.pathname === "/";
  element("cart").hidden = !isHome;
  element("reload").hidden = isHome;
  say(`${isHome ? "Home" : "Cart"} by ${how}`);
}

on("cart", "click", (event) => {
  event.preventDefault();
  const move = PATCH === "replace" ? "replaceState" : "pushState";
  history[move](null, "", PATCH === "address" ? "/shop/undefined" : "/shop/cart");
  show("link");
});
on("reload", "click", () => location.reload());
addEventListener("popstate", () => PATCH === "back" || show("history"));
show("loading");
