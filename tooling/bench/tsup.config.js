import { library } from "@eigenprice/config/tsup";

export default library(["src/speed.ts", "src/studies/*.ts"]);
