import js from "@eslint/js";
import typescript from "typescript-eslint";

export default typescript.config(js.configs.recommended, typescript.configs.strict, {
  languageOptions: {
    globals: {
      console: "readonly",
      process: "readonly",
      URL: "readonly",
      URLSearchParams: "readonly",
      performance: "readonly",
      PerformanceObserver: "readonly",
    },
  },
  rules: { eqeqeq: "error" },
});
