// Seeds faults into the scripts of a folder, in place. With `trace`, it lists the sites and makes each say that it ran.
// With the numbers of sites in different lines, it seeds those faults.
//   node mutator.mjs FOLDER trace|SITE+SITE...

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

const { parse } = createRequire(new URL("../../../www/", import.meta.url))("acorn");

const bothWays = (pairs) => new Map([...pairs, ...pairs.map(([one, other]) => [other, one])]);
const OPERATORS = [
  [1, bothWays([["<", ">"], ["<=", ">="], ["==", "!="], ["===", "!=="]])],
  [3, bothWays([["+", "-"], ["*", "/"], ["+=", "-="], ["*=", "/="], ["++", "--"]])],
  [4, bothWays([["&&", "||"]])],
  [8, bothWays([["&", "|"], ["&=", "|="], ["<<", ">>"]])],
];
// One bit for each site goes out as a request, which a run records.
const TRACER = `globalThis.__hit ??= ((bits, timer) => (site, value) => {
  if (!(bits[site >> 3] & 1 << site % 8)) {
    bits[site >> 3] |= 1 << site % 8;
    clearTimeout(timer);
    timer = setTimeout(() => fetch("/hits", { method: "POST", body: "hits" +
      Array.from(bits, (byte) => (byte ?? 0).toString(16).padStart(2, "0")).join("") }));
  }
  return value;
})([]);`;

function* walk(node, parent) {
  yield [node, parent];
  for (const child of Object.values(node).flat()) {
    if (typeof child?.type === "string") yield* walk(child, node);
  }
}

/** The name that has the most letters in common with this one, at its beginning and its end. */
function nearest(names, name) {
  const run = (one, other) => [...one, null].findIndex((letter, index) => letter !== other[index]);
  const likeness = (other) => run([...name], [...other]) + run([...name].reverse(), [...other].reverse());
  return [...names].filter((other) => other !== name).sort((one, other) => likeness(other) - likeness(one))[0];
}

/** Each fault is a class, the expression that must run, a range, and the texts and ranges that replace it. */
function* faults(text, tree) {
  const nodes = [...walk(tree)];
  const members = nodes.filter(([node]) => node.type === "MemberExpression" && !node.computed);
  const isCalled = ([node, parent]) => parent.callee === node;
  const names = (chosen) => new Set(chosen.map(([node]) => node.property.name));
  const [methods, attributes] = [members.filter(isCalled), members.filter((member) => !isCalled(member))].map(names);
  const functionOf = (node) =>
    nodes.findLast(([other]) => other.params && other.start <= node.start && other.end >= node.end)?.[0];
  const variables = (scope) => [
    ...scope.params,
    ...nodes.filter(([node]) => node.type === "VariableDeclarator" && functionOf(node) === scope).map(([{ id }]) => id),
  ].filter(({ name }) => name).map(({ name }) => name);

  for (const [node, parent] of nodes) {
    for (const [kind, others] of OPERATORS.filter(([, others]) => others.has(node.operator))) {
      const start = text.indexOf(node.operator, node.left?.end ?? (node.prefix ? node.start : node.argument.end));
      yield [kind, node, { start, end: start + node.operator.length }, others.get(node.operator)];
    }
    if (node.type === "IfStatement" || node.type === "ConditionalExpression") {
      yield [2, node.test, node.test, "!(", node.test, ")"];
    }
    if (node.type === "Literal" && parent.key !== node && !parent.directive) {
      if (typeof node.value === "boolean") yield [5, node, node, String(!node.value)];
      if (Number.isInteger(node.value)) yield [10, node, node, String(node.value + Math.max(1, node.value >> 2))];
      if (typeof node.value === "string") yield [12, node, node, JSON.stringify(`${node.value}x`)];
    }
    if (node.type === "MemberExpression" && !node.computed) {
      const [isCall, isTarget] = [parent.callee === node, parent.left === node || parent.argument === node];
      const other = nearest(isCall ? methods : attributes, node.property.name);
      if (other && parent.object !== node && parent.type !== "ForInStatement") {
        yield [isCall ? 6 : 7, isCall || (isTarget && parent.operator) ? parent : node, node.property, other];
      }
    }
    if (node.type === "Identifier" && (parent.arguments?.includes(node) || parent.right === node) && functionOf(node)) {
      const own = variables(functionOf(node));
      const other = own.includes(node.name) && nearest(own, node.name);
      if (other) yield [9, node, node, other];
    }
    if (node.arguments?.length > 1) {
      const [one, other] = node.arguments;
      yield [11, node, { start: one.start, end: other.end }, other, ", ", one];
    }
  }
}

/** A range of the text with these faults in it, which may lie inside one another. */
function seeded(text, { start, end }, sites) {
  const inside = sites.filter(({ range }) => range.start >= start && range.end <= end);
  inside.sort(({ range: one }, { range: other }) => one.start - other.start || other.end - one.end);
  const [first, ...rest] = inside;
  if (!first) return text.slice(start, end);
  const parts = [...first.parts, { start: first.range.end, end }];
  return text.slice(start, first.range.start) +
    parts.map((part) => (typeof part === "string" ? part : seeded(text, part, rest))).join("");
}

function traced(text, sites) {
  const marks = sites.flatMap(({ number, runs }) => [
    { at: runs.start, order: -runs.end, text: ` __hit(${number}, (` },
    { at: runs.end, order: -Infinity, text: "))" },
  ]);
  marks.sort((one, other) => one.at - other.at || (one.order < other.order ? -1 : Number(one.order > other.order)));
  const pieces = marks.map((mark, index) => mark.text + text.slice(mark.at, marks[index + 1]?.at));
  return TRACER + text.slice(0, marks[0]?.at) + pieces.join("");
}

const [folder, order] = process.argv.slice(2);
const brief = (code) => code.replaceAll(/\s+/g, " ").slice(0, 40);
let count = 0;
for (const name of readdirSync(folder).filter((name) => name.endsWith(".js")).sort()) {
  const text = readFileSync(join(folder, name), "utf8");
  const sites = [...faults(text, parse(text, { ecmaVersion: "latest" }))]
    .map(([kind, runs, range, ...parts]) => ({ number: count++, kind, runs, range, parts }));
  for (const site of order === "trace" ? sites : []) {
    const line = text.slice(0, site.range.start).split("\n").length;
    const [old, now] = [[], [site]].map((chosen) => brief(seeded(text, site.range, chosen)));
    console.log(`${site.kind}\t${name}:${line}\t${old} to ${now}`);
  }
  const chosen = sites.filter(({ number }) => order.split("+").includes(String(number)));
  const whole = { start: 0, end: text.length };
  writeFileSync(join(folder, name), order === "trace" ? traced(text, sites) : seeded(text, whole, chosen));
}
