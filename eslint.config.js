import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["dist", "target", "python/kfold_lab/site"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error", "max-lines": ["error", 450] } },
  {
    files: ["www/**", "python/**"],
    languageOptions: {
      globals: { ...globals.browser, kfoldLabScript: "readonly", kfoldLabModule: "readonly", kfoldLabWorkbook: "readonly" },
    },
  },
  { files: ["tools/**"], languageOptions: { globals: globals.node } },
  {
    // These run in Node and send functions to a page.
    files: ["tests/**", "benches/**"],
    languageOptions: { globals: { ...globals.node, ...globals.browser, KfoldLab: "readonly" } },
  },
];
