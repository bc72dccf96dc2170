// The tools are those installed for the VS Code extension.
import { createRequire } from "node:module";

const js = createRequire(new URL("../../../editors/vscode/package.json", import.meta.url))("@eslint/js");

export default [
  {
    files: ["**/*.js"],
    languageOptions: {
      sourceType: "script",
      globals: { document: "readonly", window: "readonly", matchMedia: "readonly" },
    },
    rules: { ...js.configs.recommended.rules, eqeqeq: "error", "prefer-const": "error" },
  },
];
