import { createRegistry, type Plugin, type Registry } from "@eigenprice/core";

const BUILT_IN = [
  "eigenbasis",
  "term-structure",
  "snp-auxiliary",
  "emm-mcmc",
  "quantile-dtar",
  "sdf-gan",
  "sdf-linear",
  "sdf-evaluation",
];

/** The modules that this process and its worker threads load components from. */
export const pluginUrls = BUILT_IN.map((name) => import.meta.resolve(`@eigenprice/${name}`));

export async function loadRegistry(): Promise<Registry> {
  const modules = await Promise.all(pluginUrls.map((url): Promise<{ plugin: Plugin }> => import(url)));
  return createRegistry(modules.map(({ plugin }) => plugin));
}
