export { inline } from "@eigenprice/core";
