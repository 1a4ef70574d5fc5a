// Needs an API, whose address the tests put in api.txt. The patch misreads its answer.
import { PATCHED, on, say, sayOn } from "./shared.js";

const api = (await (await fetch("/api.txt")).text()).trim();

async function load() {
  try {
    const user = await (await fetch(`${api}/user`)).json();
    say(`Hello ${PATCHED ? user.fullName : user.name}`);
  } catch {
    say("Offline");
  }
}

on("load", "click", load);
sayOn("clear", "click", "Ready");
