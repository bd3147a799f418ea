import { library } from "@eigenprice/config/tsup";

export default library({ main: "src/main.ts" });
