import js from "@eslint/js";
import globals from "globals";

const statistics = ["exp", "log", "log1p", "expm1", "tanh"].map((property) => ({
  object: "Math",
  property,
  message: "Mathematics belongs in logit_core.",
}));

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...statistics,
        { property: "innerHTML", message: "Users' text must stay text." },
      ],
    },
  },
];
