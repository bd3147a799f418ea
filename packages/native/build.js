// The addon is optional, so a machine that cannot compile it still builds.
import { compileAddon } from "./compile.js";

try {
  compileAddon("dist/kernels.node", { emulateWide: process.argv.includes("--emulate-wide") });
} catch (error) {
  console.warn(`The native addon was not built, so WebAssembly will run instead.\n${error.message}`);
}
