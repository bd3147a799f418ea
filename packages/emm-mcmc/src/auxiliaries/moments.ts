import {
  checkSeries,
  defineComponent,
  periodsIn,
  rowCount,
  type AuxiliaryFit,
  type AuxiliaryModel,
  type Component,
  type Paths,
  type Report,
  type SavedFit,
} from "@eigenprice/core";
import { z } from "zod";
import { release } from "../release.js";
import { gaussianErrors, momentTerms } from "./moment-errors.js";
import { momentsReport, type Described, type MomentsStatistics } from "./moments-report.js";

type Moment = { readonly name: string; readonly value: number; readonly standardError: number };
type Payload = { readonly observations: number; readonly moments: readonly Moment[] };

// Not z.number(), which refuses the NaN and the infinities of a constant spread.
const anyNumber = z.custom((value) => typeof value === "number");
const payloadOutline = z.looseObject({
  observations: z.int(),
  moments: z.array(z.looseObject({ name: z.string(), value: anyNumber, standardError: anyNumber })).min(1),
});

interface MomentsFit extends AuxiliaryFit {
  readonly report: Report<MomentsStatistics>;
}

interface MomentsModel extends AuxiliaryModel {
  readonly restore: (saved: SavedFit) => MomentsFit;
}

/** The sum and the sum of squares of consecutive values, about `centre`. */
function runSumsOf(values: Float64Array, centre: number): [total: number, squares: number] {
  let total = 0;
  let squares = 0;
  let n = 0;
  // Adding in fours shortens the chain of dependent additions.
  for (const end = values.length - 3; n < end; n += 4) {
    const a = values[n] - centre;
    const b = values[n + 1] - centre;
    const c = values[n + 2] - centre;
    const d = values[n + 3] - centre;
    total += a + b + (c + d);
    squares += a * a + b * b + (c * c + d * d);
  }
  for (; n < values.length; n++) {
    total += values[n] - centre;
    squares += (values[n] - centre) ** 2;
  }
  return [total, squares];
}

/** The same sums, about `centre`, of the first series or of a later one less its neighbour. */
function sumsOf(
  { values, paths, series, burnIn }: Paths,
  column: number,
  centre: number,
): [total: number, squares: number] {
  if (series === 1) return runSumsOf(values.subarray(burnIn * paths), centre);
  const back = column === 0 ? 0 : paths;
  const weight = column === 0 ? 0 : 1;
  let total = 0;
  let squares = 0;
  for (let start = (burnIn * series + column) * paths; start < values.length; start += series * paths) {
    const end = start + paths;
    let n = start;
    for (; n + 1 < end; n += 2) {
      const a = values[n] - weight * values[n - back] - centre;
      const b = values[n + 1] - weight * values[n + 1 - back] - centre;
      total += a + b;
      squares += a * a + b * b;
    }
    if (n < end) {
      const a = values[n] - weight * values[n - back] - centre;
      total += a;
      squares += a * a;
    }
  }
  return [total, squares];
}

function create({ role }: { role: "anchor" | "test" }): Omit<MomentsModel, keyof Component> {
  return {
    async estimate(data) {
      checkSeries(data, { minimumRows: 20, maximumRows: 10_000_000 });
      const series = data.columns.map((column, j): Described => {
        const name = j === 0 ? data.names[0] : `${data.names[j]}-${data.names[j - 1]}`;
        const values = j === 0 ? column : column.map((value, t) => value - data.columns[j - 1][t]);
        return { name, values, terms: momentTerms(name, values) };
      });
      // A test needs the true errors. An anchor only needs a weight, and the Gaussian one varies less between samples.
      const moments = series.flatMap(({ values, terms }) => {
        const errors =
          role === "anchor" ? gaussianErrors(values) : terms.map(({ standardError = NaN }) => standardError);
        return terms.map(({ name, estimate }, i) => ({ name, value: estimate, standardError: errors[i] }));
      });
      return { report: momentsReport(series), payload: { observations: rowCount(data), moments } satisfies Payload };
    },
    restore(saved): MomentsFit {
      const { observations, moments } = saved.payload as Payload;
      const covariance = moments.map((moment, i) =>
        moments.map((_, j) => (i === j ? observations * moment.standardError ** 2 : 0)),
      );
      return {
        saved,
        report: saved.report as Report<MomentsStatistics>,
        blocks: [{ name: "moments", role, scores: moments.map(({ name }) => name), observations, covariance }],
        meanScore: async () => (simulated) => {
          const misses = new Float64Array(moments.length);
          for (let column = 0; column < simulated.series; column++) {
            const count = (periodsIn(simulated) - simulated.burnIn) * simulated.paths;
            const [offset, meanSquare] = sumsOf(simulated, column, moments[2 * column].value).map((sum) => sum / count);
            const sd = Math.sqrt(meanSquare - offset * offset);
            misses.set([offset, Math.log(sd) - moments[2 * column + 1].value], 2 * column);
          }
          return misses;
        },
      };
    },
  };
}

/**
 * Matches the mean and log standard deviation of the first series and of each spread between neighbouring series.
 *
 * @example
 * emm({ model, auxiliary: stack({ parts: [snp(), moments({ role: "test" })] }), criterion: "scores" });
 */
export const moments = defineComponent(
  {
    use: "moments",
    version: 2,
    opensFrom: 1,
    kind: "auxiliary",
    names: {},
    release,
    description: "Unconditional means and standard deviations",
    payload: payloadOutline,
    options: z.strictObject({
      role: z
        .enum(["anchor", "test"])
        .default("anchor")
        .describe("An anchor only steers the estimate; a test also counts in the chi-squared statistic"),
    }),
  },
  create,
);
