export { fileStore } from "./file-store.js";
export { importPlugin } from "./import-plugin.js";
export { lockFolder } from "./lock-folder.js";
export { removePartials, writeWhole } from "./write-whole.js";
