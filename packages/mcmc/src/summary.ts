import type { Diagnostic, Figure, Table } from "@eigenprice/core";
import { grid, mean, quantiles, standardDeviation } from "@eigenprice/numerics";
import { densityCurve, thin } from "@eigenprice/numerics/internal";
import { autocovarianceOf } from "./autocovariance.js";
import { essTail, mcseMean, pooled, rankStatistics, type Chains } from "./convergence.js";

/** The least effective sample size, in bulk and tails, that counts as converged, as Vehtari and others advise. */
export const WANTED_ESS = 400;
/** The largest R-hat that counts as converged. Vehtari and others advise 1.01, which takes much longer chains. */
export const WANTED_R_HAT = 1.05;
// With fewer effective draws, only two or three lie beyond each end of a 95% interval.
const USELESS_ESS = 100;
// These three only keep the figures small and quick to draw.
const TRACE_POINTS = 200;
const AUTOCORRELATION_LAGS = 100;
const DENSITY_DRAWS = 4000;

export type NamedChains = { readonly name: string; readonly chains: Chains };

export type DrawSummary = Readonly<
  Record<"mean" | "sd" | "lower" | "upper" | "mcse" | "rHat" | "essBulk" | "essTail", number>
> & {
  readonly name: string;
};

/** `lower` and `upper` are the 2.5% and 97.5% quantiles. */
export function summariseDraws({ name, chains }: NamedChains): DrawSummary {
  const all = pooled(chains);
  const [lower, upper] = quantiles(all, [0.025, 0.975]);
  const precision = { mcse: mcseMean(chains), ...rankStatistics(chains), essTail: essTail(chains) };
  return { name, mean: mean(all), sd: standardDeviation(all), lower, upper, ...precision };
}

export type Convergence = { readonly worstRHat: number; readonly minimumEss: number };

/** The worst R-hat, and the least bulk or tail effective sample size. */
export function convergenceOf(summaries: readonly DrawSummary[]): Convergence {
  return {
    worstRHat: Math.max(...summaries.map((summary) => summary.rHat)),
    minimumEss: Math.min(...summaries.flatMap((summary) => [summary.essBulk, summary.essTail])),
  };
}

/** Whether R-hat is at most 1.05 and the effective sample size at least 400. */
export function hasConverged({ worstRHat, minimumEss }: Convergence): boolean {
  return worstRHat <= WANTED_R_HAT && minimumEss >= WANTED_ESS;
}

/** None once converged; a warning where only the effective size falls short and is at least 100; otherwise `unreliable`. */
export function convergenceDiagnostics(convergence: Convergence): Diagnostic[] {
  if (hasConverged(convergence)) return [];
  const { worstRHat, minimumEss } = convergence;
  if (Number.isNaN(worstRHat + minimumEss)) {
    const message = "The chains hardly moved, so the intervals mean nothing.";
    return [
      {
        code: "not-converged",
        severity: "unreliable",
        message,
        remedy: "Raise `draws`, or choose a smaller model.",
      },
    ];
  }
  const usable = worstRHat <= WANTED_R_HAT && minimumEss >= USELESS_ESS;
  return [
    {
      code: "not-converged",
      severity: usable ? "warning" : "unreliable",
      message:
        `The chains have ${usable ? "few effective draws" : "not converged"}, so the intervals are ${usable ? "rough" : "not to be trusted"}: ` +
        `the worst R-hat is ${worstRHat.toFixed(3)} (wanted: at most ${WANTED_R_HAT}) and the least effective ` +
        `sample size is ${minimumEss.toFixed(0)} (wanted: at least ${WANTED_ESS}).`,
      remedy: "Raise `draws`, or choose a smaller model.",
    },
  ];
}

/** A report's table, with a row for each quantity. */
export function drawsTable(summaries: readonly DrawSummary[]): Table {
  return {
    id: "draws",
    title: "Summary of the draws",
    columns: ["quantity", "mean", "sd", "2.5%", "97.5%", "MCSE", "R-hat", "bulk ESS", "tail ESS"],
    rows: summaries.map((s) => [
      s.name,
      s.mean,
      s.sd,
      s.lower,
      s.upper,
      s.mcse,
      s.rHat,
      Math.round(s.essBulk),
      Math.round(s.essTail),
    ]),
  };
}

/** Traces, autocorrelations and densities, with one plot for each quantity. */
export function chainFigures(quantities: readonly NamedChains[]): Figure[] {
  const steps = thin(grid(1, quantities[0].chains[0].length, quantities[0].chains[0].length), TRACE_POINTS);
  const traces = quantities.map(({ name, chains }) => ({
    x: { label: "draw" },
    y: { label: name },
    layers: chains.map((chain, index) => ({
      mark: "line" as const,
      name: `chain ${index + 1}`,
      x: steps,
      y: thin(chain, TRACE_POINTS),
    })),
  }));
  const correlations = quantities.map(({ name, chains }) => {
    const autocovariance = autocovarianceOf(chains);
    const length = Math.min(chains[0].length, AUTOCORRELATION_LAGS + 1);
    const averages = Array.from({ length }, (_, lag) => autocovariance(lag));
    const line = {
      mark: "line" as const,
      x: averages.map((_, lag) => lag),
      y: averages.map((value) => value / averages[0]),
    };
    return {
      title: name,
      x: { label: "lag" },
      y: { label: "autocorrelation" },
      layers: [line, { mark: "rule" as const, axis: "y" as const, value: 0 }],
    };
  });
  const densities = quantities.map(({ name, chains }) => {
    const draws = thin(pooled(chains), DENSITY_DRAWS);
    return {
      x: { label: name },
      y: { label: "density" },
      layers: [{ mark: "line" as const, ...densityCurve(draws, quantiles(draws, [0.001, 0.999]), 80) }],
    };
  });
  return [
    {
      id: "chains",
      title: "Chains",
      caption: "Thinned draws after warm-up. The chains should overlap and show no trend.",
      plots: traces,
    },
    {
      id: "autocorrelations",
      title: "Autocorrelations of the draws",
      caption: "Averaged over the chains. The sooner they reach zero, the more each draw is worth.",
      plots: correlations,
    },
    {
      id: "densities",
      title: "Densities of the draws",
      caption: "Kernel estimates from all the chains.",
      plots: densities,
    },
  ];
}
