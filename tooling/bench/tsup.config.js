import { library } from "@eigenprice/config/tsup";

export default { ...library({ speed: "src/speed.ts", coverage: "src/coverage.ts" }), dts: false };
