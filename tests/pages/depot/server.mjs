// A site with shared navigation, a form, many pages and two languages. The patch loses a part's notes as it is saved.
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { PATCH } from "./patch.js";

const WORDS = {
  en: ["Home", "Parts", "Guides", "New part", "Sort", "Help"],
  de: ["Start", "Teile", "Anleitungen", "Neues Teil", "Ordnen", "Hilfe"],
};
const GUIDES = [..."abcdefghijklmn"];
const parts = [];
let language = "en";

const field = (name, value) => `<label>${name} <input name="${name}" value="${value ?? ""}"></label>`;
const form = (part) =>
  `<form method="post">${field("Name", part.Name)}${field("Notes", part.Notes)}<button>Save</button></form>`;
const list = (items) => `<ul>${items.map((item) => `<li>${item}</li>`).join("")}</ul>`;

function content(path) {
  const [, section, name] = path.split("/");
  if (section === "parts" && name) {
    return form(parts[name - 1] ?? {});
  }
  if (section === "parts") {
    const links = parts.map((part, index) => `Part <a href="/parts/${index + 1}">${part.Name}</a>`);
    return `<a href="/parts/new">${WORDS[language][3]}</a>${list(links)}`;
  }
  if (section === "guides") {
    return name ? `<p>Guide ${name}</p>` : list(GUIDES.map((guide) => `Read <a href="/guides/${guide}">${guide}</a>`));
  }
  return `<a href="/?lang=de">Deutsch</a>`;
}

createServer(async (request, response) => {
  const { pathname, searchParams } = new URL(request.url, "http://localhost");
  language = searchParams.get("lang") ?? language;
  if (request.method === "POST") {
    const part = Object.fromEntries(new URLSearchParams(await text(request)));
    parts[(Number(pathname.split("/")[2]) || parts.length + 1) - 1] = PATCH ? { Name: part.Name } : part;
    return response.writeHead(303, { location: "/parts" }).end();
  }
  const [home, all, guides, , sort, help] = WORDS[language];
  const links = `<a href="/">${home}</a> <a href="/parts">${all}</a> <a href="/guides">${guides}</a>`;
  const navigation = `<nav id="bar">${links} <button>${sort}</button> <button>${help}</button></nav>`;
  response.writeHead(200, { "content-type": "text/html" }).end(`<title>Depot</title>${navigation}${content(pathname)}`);
}).listen(8000);
