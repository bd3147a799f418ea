import { cp } from "node:fs/promises";
import { library } from "@eigenprice/config/tsup";

export default {
  ...library({ main: "src/main.ts", "built-in": "src/built-in.ts" }),
  skipNodeModulesBundle: true,
  onSuccess: () => cp("../workbench/dist", "dist/workbench", { recursive: true }),
};
