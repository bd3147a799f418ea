import { mean, sum } from "@eigenprice/numerics";
import { z } from "zod";

/**
 * The volatility σ of every model here. With v = σ to the given power, e the residual, g the day's range and f its
 * fall below the previous close, each to that power too:
 *
 *     v = ω + Σ (α⁺ or α⁻, by the residual's sign) |e| + Σ β v + δ g + φ f + κ (a slow average of g)
 *
 * Without the last three terms and with the power 2, it is the GJR variance.
 */
export type Recursion = {
  readonly archLags: number;
  /** ω, then α⁺ at each lag, α⁻ at each lag, and β at each lag. */
  readonly terms: readonly number[];
  /** v, and |e| to the power, before the first row. */
  readonly start: number;
  /** Default 2. */
  readonly power?: 1 | 2;
  /** κ, and the slow average before the first row. Without ranges it averages |e|. */
  readonly slow?: { readonly weight: number; readonly start: number };
  /** δ and φ. */
  readonly range?: { readonly whole: number; readonly fall: number };
};

export const recursionSchema: z.ZodType<Recursion, Recursion> = z.strictObject({
  archLags: z.int(),
  terms: z.array(z.number()),
  start: z.number(),
  power: z.literal([1, 2]).optional(),
  slow: z.strictObject({ weight: z.number(), start: z.number() }).optional(),
  range: z.strictObject({ whole: z.number(), fall: z.number() }).optional(),
});

/** Each row's range and its fall below the previous close, both as positive sizes. */
export type Swings = { readonly range: Float64Array; readonly fall: Float64Array };

// The slow average halves in about seven weeks of days. It gives volatility the long memory that one β lacks.
export const SLOW_DECAY = 0.98;

export const betasOf = ({ archLags, terms }: Recursion): number[] => terms.slice(1 + 2 * archLags);

/** A recursion's way through some rows. Row t is at the index t + `lead` of each array, after the starting values. */
export class Track {
  readonly lead: number;
  readonly level: Float64Array;
  readonly up: Float64Array;
  readonly down: Float64Array;
  readonly range: Float64Array;
  readonly fall: Float64Array;
  readonly slow: Float64Array;
  private readonly archLags: number;
  private readonly isVariance: boolean;
  private readonly terms: Float64Array;
  /** δ, φ and κ. */
  private readonly extras = new Float64Array(3);

  constructor(model: Recursion, rows: number) {
    this.archLags = model.archLags;
    this.isVariance = model.power !== 1;
    this.terms = new Float64Array(model.terms.length);
    this.lead = Math.max(1, model.archLags, betasOf(model).length);
    const blank = (): Float64Array => new Float64Array(this.lead + rows + 1);
    this.level = blank();
    this.up = blank();
    this.down = blank();
    this.range = blank();
    this.fall = blank();
    this.slow = blank();
    this.restart(model);
  }

  /** Goes back to before the first row, with other values of the same terms. */
  restart({ terms, start, slow, range }: Recursion): void {
    const { lead } = this;
    const usualRange = slow?.start ?? 0;
    this.terms.set(terms);
    this.extras.set([range?.whole ?? 0, range?.fall ?? 0, slow?.weight ?? 0]);
    this.level.fill(start, 0, lead);
    this.up.fill(start / 2, 0, lead);
    this.down.fill(start / 2, 0, lead);
    this.range.fill(usualRange, 0, lead);
    this.fall.fill(usualRange / 2, 0, lead);
    this.slow.fill(usualRange, 0, lead);
    this.advance(lead);
  }

  /** Starts where another track of the same recursion stands before one of its rows. */
  resume(other: Track, row: number): void {
    const { lead } = this;
    for (let i = 0; i < lead; i++) {
      this.level[i] = other.level[row + i];
      this.up[i] = other.up[row + i];
      this.down[i] = other.down[row + i];
    }
    this.slow[lead - 1] = other.slow[row + lead - 1];
    this.level[lead] = other.level[row + lead];
  }

  /** Takes in what happened in a row, which sets the next row's volatility. */
  observe(row: number, residual: number, range: number, fall: number): void {
    const i = row + this.lead;
    // Written without a branch on the sign, which is as good as random.
    const up = 0.5 * (Math.abs(residual) + residual);
    const down = up - residual;
    const { isVariance } = this;
    this.up[i] = isVariance ? up * up : up;
    this.down[i] = isVariance ? down * down : down;
    this.range[i] = isVariance ? range * range : range;
    this.fall[i] = isVariance ? fall * fall : fall;
    this.slow[i] = SLOW_DECAY * this.slow[i - 1] + (1 - SLOW_DECAY) * this.range[i];
    this.advance(i + 1);
  }

  observeAll(residuals: Float64Array, swings?: Swings): this {
    for (let t = 0; t < residuals.length; t++) {
      this.observe(t, residuals[t], swings ? swings.range[t] : Math.abs(residuals[t]), swings ? swings.fall[t] : 0);
    }
    return this;
  }

  /** σ. */
  volatility(row: number): number {
    const level = this.level[row + this.lead];
    return this.isVariance ? Math.sqrt(level) : level;
  }

  /** What each term after ω multiplies, by row: those of `terms`, and then δ, φ and κ where the model has them. */
  inputs({ range, slow }: Recursion): Float64Array[] {
    const lagged = (values: Float64Array, lags: number): Float64Array[] =>
      Array.from({ length: lags }, (_, lag) => values.subarray(this.lead - lag - 1, -lag - 2));
    return [
      ...lagged(this.up, this.archLags),
      ...lagged(this.down, this.archLags),
      ...lagged(this.level, this.terms.length - 1 - 2 * this.archLags),
      ...(range ? [...lagged(this.range, 1), ...lagged(this.fall, 1)] : []),
      ...(slow ? lagged(this.slow, 1) : []),
    ];
  }

  private advance(i: number): void {
    const { terms, extras, archLags, level } = this;
    let value = terms[0] + extras[0] * this.range[i - 1] + extras[1] * this.fall[i - 1] + extras[2] * this.slow[i - 1];
    if (terms.length === 4 && archLags === 1) {
      // The usual orders, without the loops that would take most of the time.
      level[i] = value + terms[1] * this.up[i - 1] + terms[2] * this.down[i - 1] + terms[3] * level[i - 1];
      return;
    }
    for (let lag = 1; lag <= archLags; lag++) {
      value += terms[lag] * this.up[i - lag] + terms[archLags + lag] * this.down[i - lag];
    }
    for (let lag = 1; 2 * archLags + lag < terms.length; lag++) value += terms[2 * archLags + lag] * level[i - lag];
    level[i] = value;
  }
}

export function trackOf(model: Recursion, residuals: Float64Array, swings?: Swings): Track {
  return new Track(model, residuals.length).observeAll(residuals, swings);
}

/** The mean of several recursions' σ, in every row and in the one after the last. */
export function meanVolatility(tracks: readonly Track[], rows: number): Float64Array {
  const volatility = new Float64Array(rows + 1);
  for (const track of tracks) for (let t = 0; t <= rows; t++) volatility[t] += track.volatility(t) / tracks.length;
  return volatility;
}

/** The same recursion for data that are `factor` times larger. */
export function rescaled(model: Recursion, factor: number): Recursion {
  const { terms, start, slow, power = 2 } = model;
  const size = factor ** power;
  return {
    ...model,
    start: size * start,
    terms: terms.with(0, size * terms[0]),
    ...(slow && { slow: { ...slow, start: size * slow.start } }),
  };
}

/**
 * The recursion as it is simulated on these standardised days. One that fits a step ahead can still explode when it is
 * fed its own outcomes, so its response to them is damped until its expected level no longer grows geometrically.
 */
export function nonExplosive(model: Recursion, shocks: Float64Array, swings: Swings): Recursion {
  const { archLags, terms, range, slow, power = 2 } = model;
  const sizeOf = (values: Float64Array): number => mean(values.map((value) => Math.max(0, value) ** power));
  const response =
    sum(terms.slice(1, 1 + archLags)) * sizeOf(shocks) +
    sum(terms.slice(1 + archLags, 1 + 2 * archLags)) * sizeOf(shocks.map((shock) => -shock)) +
    ((range?.whole ?? 0) + (slow?.weight ?? 0)) * sizeOf(swings.range) +
    (range?.fall ?? 0) * sizeOf(swings.fall);
  const kept = (1 - sum(betasOf(model))) / response;
  if (!(kept < 1)) return model;
  return {
    ...model,
    terms: terms.map((term, i) => (i > 0 && i <= 2 * archLags ? kept * term : term)),
    ...(range && { range: { whole: kept * range.whole, fall: kept * range.fall } }),
    ...(slow && { slow: { ...slow, weight: kept * slow.weight } }),
  };
}

// New data must be long enough for the starting values to keep less than this weight in the forecast.
const FORGOTTEN = 0.02;
// A year of days. Without a limit, a recursion with Σβ near 1 would ask for more rows than it was fitted to.
const LONGEST_BURN_IN = 250;

/** The rows after which a recursion has all but forgotten how it started. */
export function burnIn(model: Recursion): number {
  const betas = betasOf(model);
  const memory = sum(betas);
  const slowShare = model.slow ? (model.slow.weight * model.slow.start) / ((1 - memory) * model.start) : 0;
  const rows = Math.max(
    (betas.length * Math.log(FORGOTTEN)) / Math.log(memory),
    Math.log(FORGOTTEN / slowShare) / Math.log(SLOW_DECAY),
  );
  return model.archLags + Math.min(LONGEST_BURN_IN, Math.ceil(rows));
}
