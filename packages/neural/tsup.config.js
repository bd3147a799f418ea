import { library } from "@eigenprice/config/tsup";

export default library({ index: "src/index.ts", internal: "src/internal.ts" });
