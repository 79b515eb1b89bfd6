import js from "@eslint/js";
import globals from "globals";

const BROWSER = "clients/gamenight/clients/browser/**";
const MARKUP_SINKS = ["innerHTML", "outerHTML", "insertAdjacentHTML", "setHTMLUnsafe"];

export default [
  { ignores: ["**/node_modules/", "**/.venv/", "bench/.work/", "dist/", "mutants/"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: ["error", "always", { null: "ignore" }],
      "no-eval": "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  { ignores: [BROWSER], languageOptions: { globals: globals.node } },
  {
    files: [`${BROWSER}/*.js`],
    languageOptions: { globals: globals.browser },
    rules: {
      "no-console": "error",
      "no-restricted-properties": [
        "error",
        ...MARKUP_SINKS.map((property) => ({ property, message: "Text must stay text: use h()." })),
        { object: "Date", property: "now", message: "The device's clock may be wrong." },
      ],
    },
  },
  {
    // It has to parse in the browsers that it turns away.
    files: [`${BROWSER}/old-browser.js`],
    languageOptions: { ecmaVersion: 5, sourceType: "script" },
    rules: { "no-var": "off" },
  },
];
