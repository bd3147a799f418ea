import type { Resampling } from "@eigenprice/core";
import { randomStream } from "@eigenprice/numerics";
import type { Outlook } from "./outlook.js";

/** For the origins and then each step, the paths in a random order. A backtest uses the same ones for every forecast. */
const shuffles = new WeakMap<Outlook, Int32Array[]>();

function shufflesOf(outlook: Outlook): Int32Array[] {
  const known = shuffles.get(outlook);
  if (known) return known;
  const random = randomStream(outlook.key);
  const orders = Array.from({ length: outlook.horizon + 1 }, () => {
    const order = new Int32Array(outlook.paths);
    for (let path = 0; path < order.length; path++) {
      const other = random.integer(path + 1);
      order[path] = order[other];
      order[other] = path;
    }
    return order;
  });
  shuffles.set(outlook, orders);
  return orders;
}

/** One step from one origin has no more outcomes than there are days, so each is taken once and nothing is random. */
export const takesEachDayOnce = ({ horizon, isStressed }: Outlook): boolean => horizon === 1 && !isStressed;

/** Paths that follow `rows` rows of data. At each step every day is drawn equally often, which lowers the simulation error. */
export function resample(outlook: Outlook, firstRow: number, rows: number): Resampling {
  const from = firstRow + Math.max(0, rows - outlook.rows);
  const count = rows - from;
  if (takesEachDayOnce(outlook)) {
    return { origins: new Int32Array(count).fill(rows), days: [new Int32Array(count).map((_, day) => from + day)] };
  }
  const [origins, ...days] = shufflesOf(outlook).map((order) => {
    const drawn = new Int32Array(order.length);
    for (let path = 0; path < order.length; path++) drawn[path] = from + ((order[path] + 0.5) * count) / order.length;
    return drawn;
  });
  return outlook.isStressed ? { origins, days: inRuns(days, from, count) } : { origins: origins.fill(rows), days };
}

// In a crisis the bad days come in runs, above all where trading is thin, and independent days would halve such a risk.
const RUN_DAYS = 10;

/** Keeps the days in their order, but for a fresh draw once in every run. The period's first day follows its last. */
function inRuns(days: Int32Array[], from: number, count: number): Int32Array[] {
  for (let step = 1; step < days.length; step++) {
    days[step] = days[step].map((fresh, path) =>
      (path + step) % RUN_DAYS === 0 ? fresh : from + ((days[step - 1][path] - from + 1) % count),
    );
  }
  return days;
}

export function pickPaths({ origins, days }: Resampling, paths: Int32Array): Resampling {
  const pick = (values: Int32Array): Int32Array => paths.map((path) => values[path]);
  return { origins: pick(origins), days: days.map(pick) };
}
