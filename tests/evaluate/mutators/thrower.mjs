// Makes the outermost function that ends at an offset throw as soon as it is called.
//   node thrower.mjs FILE END

import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";

const { parse } = createRequire(new URL("../../../www/", import.meta.url))("acorn");

const [file, end] = [process.argv[2], Number(process.argv[3])];
const text = readFileSync(file, "utf8");

function find(node) {
  if (node.params && node.end === end) return node;
  const holdsIt = (child) => typeof child?.type === "string" && child.start < end && end <= child.end;
  return Object.values(node).flat().filter(holdsIt).map(find).find(Boolean);
}

const sourceType = /\b(import|export)\s*\{/.test(text) ? "module" : "script";
const { body } = find(parse(text, { ecmaVersion: "latest", sourceType, preserveParens: true }));
const [head, rest] = [text.slice(0, body.start), text.slice(body.start, body.end)];
const fault = 'throw new Error("seeded");';
const faulty = body.type === "BlockStatement" ? `{${fault}${rest.slice(1)}` : `{${fault}return ${rest}}`;
writeFileSync(file, head + faulty + text.slice(body.end));
