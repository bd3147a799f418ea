import { drawPlots } from "@eigenprice/report/internal";
import { expose, transferHandlers } from "comlink";
import { problemOf } from "../problem.js";
import { explore, exploredFile, explorerControls } from "./explore.js";
import { summarise } from "./files.js";
import { cancel, run } from "./fitting.js";
import { check, plan } from "./planning.js";
import { predict, predictionPage } from "./predicting.js";
import { importFit, outputFiles, reportPage } from "./results.js";

// An error would lose its remedy on the way to the page.
transferHandlers.set("throw", {
  ...(transferHandlers.get("throw") as NonNullable<ReturnType<typeof transferHandlers.get>>),
  serialize: (thrown) => [{ isError: false, value: problemOf((thrown as { value: unknown }).value) }, []],
});

const services = {
  summarise,
  plan,
  check,
  run,
  cancel,
  drawPlots,
  explorerControls,
  explore,
  exploredFile,
  predict,
  predictionPage,
  importFit,
  outputFiles,
  reportPage,
};
export type Services = typeof services;

expose(services);
postMessage("ready");
