import type { Command } from "commander";

export interface Entry {
  readonly summary: string;
  /** Whether it runs fits, and so runs under the supervisor. */
  readonly fits?: boolean;
  /** Gives the function that adds the command. Its packages take a while to load, so only a named command's are. */
  load(): Promise<(program: Command) => void>;
}

const quantile: Entry["load"] = async () => (await import("./commands/quantile.js")).addQuantile;

export const COMMANDS: ReadonlyMap<string, Entry> = new Map(
  Object.entries<Entry>({
    demo: {
      summary: "run each method on bundled data, and write one report",
      fits: true,
      load: async () => (await import("./commands/demo.js")).addDemo,
    },
    yields: {
      summary: "fit and test a pricing kernel on bond yields",
      fits: true,
      load: async () => (await import("./commands/yields.js")).addYields,
    },
    snp: {
      summary: "fit the semi-nonparametric density of a series",
      fits: true,
      load: async () => (await import("./commands/snp.js")).addSnp,
    },
    quantile: { summary: "fit threshold quantile models", fits: true, load: quantile },
    forecast: { summary: "give the next period's quantiles and value at risk", fits: true, load: quantile },
    backtest: { summary: "test quantile forecasts on a moving window", fits: true, load: quantile },
    sdf: {
      summary: "fit and compare discount factors on a panel of returns",
      fits: true,
      load: async () => (await import("./commands/sdf.js")).addSdf,
    },
    predict: {
      summary: "use a saved kernel or discount factor on new data",
      load: async () => (await import("./commands/predict.js")).addPredict,
    },
    run: {
      summary: "run any estimator from a JSON config",
      fits: true,
      load: async () => (await import("./commands/run.js")).addRun,
    },
    report: {
      summary: "print saved fits side by side",
      load: async () => (await import("./commands/report.js")).addReport,
    },
    data: {
      summary: "list, download and inspect data",
      load: async () => (await import("./commands/data.js")).addData,
    },
    worker: {
      summary: "do the work of fits that are run with --queue",
      load: async () => (await import("./commands/worker.js")).addWorker,
    },
    workbench: {
      summary: "serve the browser app to this machine alone",
      load: async () => (await import("./commands/workbench.js")).addWorkbench,
    },
  }),
);
