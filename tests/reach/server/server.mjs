// Serves its script under another name, and leaves some of its work to other programs.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";

function count() {
  return "count, new";
}

function run(program, ...words) {
  const { stdout, stderr, status } = spawnSync(program, words, { encoding: "utf8" });
  return `${stdout}${stderr}exit ${status}`;
}

const answers = {
  "/": () => readFileSync("index.html"),
  "/assets/page.3f9a.js": () => readFileSync("page.js"),
  "/Count": () => count() && "Counted",
  "/Again": () => count() && "Counted again",
  "/Idle": () => "Idle",
  "/Child": () => run("./signals"),
  "/Java": () => run("java", "--module-path", "tool.jar", "--module", "tool/tool.Tool"),
};
createServer(({ url }, response) => {
  response.setHeader("content-type", url.endsWith(".js") ? "text/javascript" : "text/html");
  response.end(answers[url]?.());
}).listen(8000);
