// The tools are those installed for the VS Code extension.
import { createRequire } from "node:module";

const js = createRequire(new URL("../../../editors/vscode/package.json", import.meta.url))("@eslint/js");

const browserGlobals =
  "document window location history matchMedia getComputedStyle HTMLElement ResizeObserver URLSearchParams";

export default [
  {
    files: ["**/*.js"],
    languageOptions: {
      sourceType: "script",
      globals: Object.fromEntries(browserGlobals.split(" ").map((name) => [name, "readonly"])),
    },
    rules: { ...js.configs.recommended.rules, eqeqeq: "error", "prefer-const": "error" },
  },
];
