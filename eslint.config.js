import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["dist", "target"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error", "max-lines": ["error", 450] } },
  {
    files: ["www/**"],
    languageOptions: { globals: { ...globals.browser, kfoldLabScript: "readonly", kfoldLabModule: "readonly" } },
  },
  { files: ["tools/**"], languageOptions: { globals: globals.node } },
  {
    // These run in Node and send functions to a page.
    files: ["tests/**", "benches/**"],
    languageOptions: { globals: { ...globals.node, ...globals.browser, KfoldLab: "readonly" } },
  },
];
