export { fileStore } from "./file-store.js";
export { importPlugin } from "./import-plugin.js";
