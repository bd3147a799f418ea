// Each name below the starred lines takes the place of a package's own.
export * from "@eigenprice/core";
export * from "@eigenprice/core/node";
export * from "@eigenprice/curve-evaluation";
export * from "@eigenprice/curve-likelihood";
export * from "@eigenprice/datasets";
export * from "@eigenprice/datasets/node";
export * from "@eigenprice/eigenbasis";
export * from "@eigenprice/emm-mcmc";
export * from "@eigenprice/quantile-dtar";
export * from "@eigenprice/report";
export * from "@eigenprice/risk-evaluation";
export * from "@eigenprice/sdf-attention";
export * from "@eigenprice/sdf-autoencoder";
export * from "@eigenprice/sdf-evaluation";
export * from "@eigenprice/sdf-gan";
export * from "@eigenprice/sdf-linear";
export * from "@eigenprice/snp-auxiliary";
export * from "@eigenprice/term-structure";

export type { Table } from "@eigenprice/core";
export type { ThreadsExecutor, ThreadsOptions } from "@eigenprice/executors/node";
export { diskFiles } from "./node/disk.js";
export { fit, loadFit, pluginUrl, threads } from "./node/preloaded.js";
export { run, type MethodOptions, type RunOptions } from "./node/run.js";
export { instructions, plugin } from "./node/threads-plugin.js";
export type { Files } from "./sources/files.js";
export { kindOf } from "./sources/kinds.js";
