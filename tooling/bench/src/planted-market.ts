import { randomStream, type Random } from "@eigenprice/numerics";

// A daily stock index in percent, with a long-run variance of 1.
const GJR = { omega: 0.03, up: 0.02, down: 0.14, beta: 0.89 };
const DEGREES = 7;
const CORRELATION = 0.6;
const STEPS_A_DAY = 26;

/** One asset's day, in percent log returns from the previous close. */
export type Day = { readonly close: number; readonly high: number; readonly low: number };

/** Moves each asset's variance on by a day. The assets' shocks are jointly Student t, and a day is a random walk. */
export function nextDay(random: Random, variances: Float64Array, steps = STEPS_A_DAY): Day[] {
  const scale = Math.sqrt((DEGREES - 2) / (2 * random.gamma(DEGREES / 2) * steps));
  const common = random.normals(steps);
  return Array.from(variances, (variance, asset) => {
    const day = { close: 0, high: 0, low: 0 };
    for (const shared of common) {
      const step = Math.sqrt(CORRELATION) * shared + Math.sqrt(1 - CORRELATION) * random.normal();
      day.close += Math.sqrt(variance) * scale * step;
      day.high = Math.max(day.high, day.close);
      day.low = Math.min(day.low, day.close);
    }
    variances[asset] = GJR.omega + (day.close < 0 ? GJR.down : GJR.up) * day.close ** 2 + GJR.beta * variance;
    return day;
  });
}

/** Each day of some assets, and their true variances for the day after. */
export function plantedMarket(key: string, assets: number, rows: number): { days: Day[][]; variances: Float64Array } {
  const random = randomStream(key);
  const variances = new Float64Array(assets).fill(1);
  return { days: Array.from({ length: rows }, () => nextDay(random, variances)), variances };
}

/** A long file of their prices on weekdays. The tickers are a0, a1 and so on. */
export function marketFile(days: readonly Day[][]): string {
  const levels = days[0].map(() => 0);
  const lines = days.flatMap((day, t) => {
    const date = new Date(Date.UTC(1950, 0, 2 + t + 2 * Math.floor(t / 5))).toISOString().slice(0, 10);
    return day.map(({ high, low, close }, asset) => {
      const prices = [high, low, close].map((move) => 100 * Math.exp((levels[asset] + move) / 100));
      levels[asset] += close;
      return [date, `a${asset}`, ...prices].join();
    });
  });
  return ["Date,Ticker,High,Low,Close", ...lines].join("\n");
}
