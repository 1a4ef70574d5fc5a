import { readFileSync, writeFileSync } from "node:fs";
import { serve } from "./serve.mjs";

const stock = () => readFileSync("stock.db", "utf8").trim();
serve({ "/stock": stock, "/empty": () => writeFileSync("stock.db", "Sold out") ?? stock() });
