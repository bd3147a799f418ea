import { library } from "@eigenprice/config/tsup";

export default library();
