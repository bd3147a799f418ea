import type { Method, Plugin } from "@eigenprice/core";
import { plugin as curveEvaluation } from "@eigenprice/curve-evaluation";
import { plugin as curveLikelihood } from "@eigenprice/curve-likelihood";
import { plugin as eigenbasis } from "@eigenprice/eigenbasis";
import { plugin as emm } from "@eigenprice/emm-mcmc";
import { plugin as quantile } from "@eigenprice/quantile-dtar";
import { plugin as riskEvaluation } from "@eigenprice/risk-evaluation";
import { plugin as attention } from "@eigenprice/sdf-attention";
import { plugin as autoencoder } from "@eigenprice/sdf-autoencoder";
import { plugin as sdfEvaluation } from "@eigenprice/sdf-evaluation";
import { plugin as gan } from "@eigenprice/sdf-gan";
import { plugin as linear } from "@eigenprice/sdf-linear";
import { plugin as snp } from "@eigenprice/snp-auxiliary";
import { plugin as termStructure } from "@eigenprice/term-structure";
import { sdfMethod } from "./methods/sdf/method.js";
import { snpMethod } from "./methods/snp.js";
import { backtestMethod, forecastMethod, quantileMethod } from "./methods/tail/methods.js";
import { yieldsMethod } from "./methods/yields/method.js";
import { release } from "./release.js";

const forYields = [eigenbasis, termStructure, snp, emm, curveLikelihood, curveEvaluation];
const parts = [...forYields, quantile, riskEvaluation, gan, linear, autoencoder, attention, sdfEvaluation];

/** The built-in methods, by their commands' names. */
export const methods = {
  yields: yieldsMethod,
  forecast: forecastMethod,
  backtest: backtestMethod,
  quantile: quantileMethod,
  sdf: sdfMethod,
  snp: snpMethod,
};

/** Every built-in component and method. */
export const plugin: Plugin = {
  contract: 1,
  ...release,
  components: parts.flatMap((part) => part.components),
  methods: Object.values(methods) as Method[],
};
