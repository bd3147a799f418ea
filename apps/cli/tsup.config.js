import { library } from "@eigenprice/config/tsup";

export default { ...library({ main: "src/main.ts", "built-in": "src/built-in.ts" }), skipNodeModulesBundle: true };
