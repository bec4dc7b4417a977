import js from "./build/lint/node_modules/@eslint/js/src/index.js";

export default [js.configs.recommended];
