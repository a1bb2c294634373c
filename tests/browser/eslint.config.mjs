import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
  js.configs.recommended,
  ...typescript.configs.recommended,
  { rules: { eqeqeq: ["error", "smart"], "no-shadow": "error", "prefer-const": "error" } },
  {
    files: ["plugin/web/**/*.ts"],
    languageOptions: { globals: globals.browser },
    rules: {
      // The users' text is only ever added as text nodes.
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property })),
      ],
    },
  },
  { files: ["tests/browser/*.mjs"], languageOptions: { globals: globals.node } },
];
