import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";

export default defineConfig([
  // A static/ directory holds classic scripts, which are copied into the site and not bundled.
  globalIgnores([".venv/", "_build/", "build/", "**/static/"]),
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["src/**"], languageOptions: { globals: globals.browser } },
  { ignores: ["src/**"], languageOptions: { globals: globals.node } },
]);
