import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

const markup = ["innerHTML", "outerHTML", "insertAdjacentHTML", "setHTMLUnsafe"];

export default defineConfig(
  { ignores: ["dist", "wasm", "test-results"] },
  js.configs.recommended,
  typescript.configs.strict,
  {
    files: ["src/**", "build/**"],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
      "no-restricted-properties": [
        "error",
        ...markup.map((property) => ({ property, message: "Text is never markup." })),
      ],
    },
  },
);
