import { name, version } from "../package.json";

// The build puts a digest of the sources here. Code that runs from its sources has none.
declare const SOURCE_DIGEST: string | undefined;

export const release = { name, version, build: typeof SOURCE_DIGEST === "string" ? SOURCE_DIGEST : undefined };
