import {
  checkSeries,
  defineComponent,
  rowCount,
  type AuxiliaryFit,
  type AuxiliaryModel,
  type Component,
  type Paths,
  type Term,
} from "@eigenprice/core";
import { autocorrelation, mean, normalQuantile, standardDeviation } from "@eigenprice/numerics";
import { z } from "zod";
import { release } from "../release.js";

type Moment = { readonly name: string; readonly value: number; readonly standardError: number };
type Payload = { readonly observations: number; readonly moments: readonly Moment[] };

/** Standard errors are those of a Gaussian AR(1) with the series' first autocorrelation. */
function momentsOf(name: string, values: Float64Array): Moment[] {
  const n = values.length;
  const sd = standardDeviation(values);
  const rho = autocorrelation(values, 1);
  return [
    { name: `${name}.mean`, value: mean(values), standardError: sd * Math.sqrt((1 + rho) / ((1 - rho) * n)) },
    { name: `${name}.logSd`, value: Math.log(sd), standardError: Math.sqrt((1 + rho ** 2) / (2 * (1 - rho ** 2) * n)) },
  ];
}

/** The first series, or a later one less its neighbour, after the burn-in. */
function levelOrSpread({ values, paths, series, burnIn }: Paths, column: number): Float64Array {
  const kept = values.subarray(burnIn * series * paths);
  if (series === 1) return kept;
  const result = new Float64Array(kept.length / series);
  for (let n = 0, row = column * paths; n < result.length; row += series * paths) {
    for (let i = row; i < row + paths; i++) result[n++] = column === 0 ? kept[i] : kept[i] - kept[i - paths];
  }
  return result;
}

/** The mean's distance from `centre`, and the standard deviation. Two running sums of each let the additions overlap. */
function offsetAndSpread(values: Float64Array, centre: number): [offset: number, sd: number] {
  const count = values.length;
  let evenTotal = count % 2 === 1 ? values[count - 1] - centre : 0;
  let evenSquares = evenTotal * evenTotal;
  let oddTotal = 0;
  let oddSquares = 0;
  for (let i = 1; i < count; i += 2) {
    const even = values[i - 1] - centre;
    const odd = values[i] - centre;
    evenTotal += even;
    oddTotal += odd;
    evenSquares += even * even;
    oddSquares += odd * odd;
  }
  const offset = (evenTotal + oddTotal) / count;
  return [offset, Math.sqrt((evenSquares + oddSquares) / count - offset * offset)];
}

function termOf({ name, value, standardError }: Moment): Term {
  const margin = normalQuantile(0.975) * standardError;
  return { name, group: "moments", estimate: value, lower: value - margin, upper: value + margin, standardError };
}

function create({ role }: { role: "anchor" | "test" }): Omit<AuxiliaryModel, keyof Component> {
  return {
    async estimate(data) {
      checkSeries(data, { minimumRows: 20, maximumRows: 10_000_000 });
      const moments = data.columns.flatMap((values, j) =>
        j === 0
          ? momentsOf(data.names[0], values)
          : momentsOf(
              `${data.names[j]}-${data.names[j - 1]}`,
              values.map((value, t) => value - data.columns[j - 1][t]),
            ),
      );
      const observations = rowCount(data);
      const report = {
        name: "Moments",
        summary: "The unconditional mean and log standard deviation.",
        terms: moments.map(termOf),
        statistics: { observations },
        labels: { observations: "Observations" },
        diagnostics: [],
        tables: [],
        figures: [],
      };
      return { report, payload: { observations, moments } satisfies Payload };
    },
    restore(saved): AuxiliaryFit {
      const { observations, moments } = saved.payload as Payload;
      const covariance = moments.map((moment, i) =>
        moments.map((_, j) => (i === j ? observations * moment.standardError ** 2 : 0)),
      );
      return {
        saved,
        report: saved.report,
        blocks: [{ name: "moments", role, scores: moments.map(({ name }) => name), observations, covariance }],
        meanScore: async () => (simulated) => {
          const misses = new Float64Array(moments.length);
          for (let column = 0; column < simulated.series; column++) {
            const [offset, sd] = offsetAndSpread(levelOrSpread(simulated, column), moments[2 * column].value);
            misses.set([offset, Math.log(sd) - moments[2 * column + 1].value], 2 * column);
          }
          return misses;
        },
      };
    },
  };
}

/** Matches the mean and log standard deviation of the first series and of each spread between neighbouring series. */
export const moments = defineComponent(
  {
    use: "moments",
    version: 1,
    kind: "auxiliary",
    release,
    description: "Unconditional means and standard deviations",
    options: z.strictObject({
      role: z
        .enum(["anchor", "test"])
        .default("anchor")
        .describe("Whether the conditions count in the chi-squared test"),
    }),
  },
  create,
);
