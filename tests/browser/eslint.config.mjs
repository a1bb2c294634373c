import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
  js.configs.recommended,
  ...typescript.configs.recommended,
  { rules: { eqeqeq: ["error", "smart"], "no-shadow": "error", "prefer-const": "error" } },
  {
    files: ["plugin/web/**/*.{ts,tsx}"],
    languageOptions: { globals: globals.browser },
    rules: {
      // The users' text is only ever added as text nodes.
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property })),
      ],
      "no-restricted-syntax": ["error", "JSXAttribute[name.name='dangerouslySetInnerHTML']"],
    },
  },
  // Models have no DOM, and know nothing of the views or of how the server is reached.
  {
    files: ["plugin/web/model/*.ts"],
    rules: {
      "no-restricted-globals": ["error", "document", "window", "location", "history", "localStorage", "fetch"],
      "no-restricted-imports": [
        "error",
        { paths: ["preact", "preact/hooks"], patterns: ["../views/*", "../board/*", "../api/*", "!../api/source"] },
      ],
    },
  },
  { files: ["tests/browser/**/*.mjs"], languageOptions: { globals: globals.node } },
];
