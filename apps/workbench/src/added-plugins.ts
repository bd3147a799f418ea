import type { Plugin } from "@eigenprice/core";

/** The build replaces this with the plugins that `--plugin` names. */
export const added: readonly Plugin[] = [];
