import js from "@eslint/js";
import globals from "globals";

// Paths are from the root of the repository.
export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error", "max-len": ["error", 120] } },
  { files: ["**/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["**/*.mjs", "**/*.cjs"], languageOptions: { globals: globals.node } },
  { files: ["www/loader.js"], languageOptions: { sourceType: "script", globals: { wasm_bindgen: "readonly" } } },
];
