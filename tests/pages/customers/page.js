// A site in German whose buttons change data in every way that a page can. The patch saves another name.
import { PATCHED, on, say } from "./shared.js";

const post = (path, data) => fetch(path, { method: "POST", body: JSON.stringify(data) });
const socket = new WebSocket(`ws://${location.host}/live`);
const worker = new Worker("/worker.js");

on("post", "click", () => post("/kunden/1", { name: PATCHED ? "" : "Ada" }));
on("override", "click", () => fetch("/kunden/3?_method=PUT"));
on("mutation", "click", () => post("/graphql", { query: "mutation { umbenennen(id: 4) }" }));
on("socket", "click", () => socket.send("weg 5"));
on("beacon", "click", () => navigator.sendBeacon("/kunden/6", "weg"));
on("later", "click", () => setTimeout(() => fetch("/kunden/7/weg"), 3000));
on("worker", "click", () => worker.postMessage("weg 8"));
on("query", "click", async () => say(await (await post("/graphql", { query: "{ kunden { name } }" })).text()));
