// What `node.cjs` takes from Node.js, whose own types are not installed.
declare module "fs";
declare module "inspector";
declare module "net";
declare module "url";
declare const __dirname: string;
declare const process: { on(event: "exit", listener: () => void): void };
