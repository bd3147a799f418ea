// Sums the SNP scores of n series, with paths in the lanes: the recursions run forwards and their derivatives
// backwards. The plain twin is snp-auxiliary's mean-score/plain.ts.
//
// A period's row holds its squashed values, its residuals, and the upper triangle of its variance. On the way back the
// variance gives way to minus twice the derivative in it of all log densities from that period on.
#include "vector.h"

enum { MOST_CELLS = MOST_SERIES * (MOST_SERIES + 1) / 2, RING = 16, AHEAD = 4096 };
#define CELLS (n * (n + 1) / 2)
#define ROW (2 * n + CELLS)

INLINE size_t cell(size_t i, size_t k) { return i <= k ? k * (k + 1) / 2 + i : i * (i + 1) / 2 + k; }

/** The identity up to the threshold, and then a logarithmic spline. */
static void squash(Doubles *values, size_t stride, double threshold) {
  Doubles excess[STRIP], octaves[STRIP], s[STRIP], rest[STRIP];
  UNROLLED(t, STRIP) {
    excess[t] = WHERE(magnitude(values[t * stride]) > threshold, magnitude(values[t * stride]) - threshold);
    s[t] = reduceRatio(1 + excess[t], splat(1), &octaves[t]);
  }
  twiceAtanh(rest, s, 10);
  UNROLLED(t, STRIP) {
    const Doubles cut = 0.5 * (excess[t] - (M_LN2 * octaves[t] + rest[t]));
    values[t * stride] -= (Doubles)((Longs)cut ^ ((Longs)values[t * stride] & 1ull << 63));
  }
}

/** Writes the squashed standardised values, and the values themselves where the residuals go. */
INLINE void standardise(const Scoring *job, size_t n, const double *raw, size_t count, Doubles *restrict rows) {
  EACH(j, n) {
    const double *weights = job->whitening + j * (n + 1);
    Longs extreme = {0};
    EACH(t, count) {
      Doubles value = splat(weights[0]);
      for (size_t k = j; k < n; k++) value += weights[1 + k] * *(const Doubles *)(raw + (t * n + k) * job->paths);
      extreme |= (Longs)(magnitude(value) > job->threshold);
      rows[t * ROW + j] = rows[t * ROW + n + j] = value;
    }
    if (laneBits((Ints)extreme)) squash(rows + j, ROW, job->threshold);
  }
}

/** A term adds s s' to a later variance, where s is its matrix times the row's levels or residuals. */
INLINE const Doubles *findShock(Doubles *s, size_t n, ShockKind kind, const double *matrix, const Doubles *row) {
  const Doubles *source = kind == LEVEL ? row : row + n;
  EACH(j, n) {
    s[j] = matrix[j * n] * source[0];
    EACH(k, n - 1) s[j] += matrix[j * n + k + 1] * source[k + 1];
  }
  if (kind == LEVERAGE)
    EACH(j, n) s[j] = WHERE(s[j] > 0, s[j]);
  return source;
}

INLINE void runForward(const Scoring *job, size_t n, const double *raw, Doubles *restrict row) {
  const Places at = placesOf(job, n);
  const double *restrict w = job->weights;
  // The last variance, which would wait for its own store if it were read from the last row.
  Doubles last[MOST_CELLS];
  EACH(c, CELLS) last[c] = (row - ROW)[2 * n + c];
  for (size_t t = 0; t < job->periods; t++, row += ROW, raw += n * job->paths) {
    EACH(i, (ROW + 1) / 2) prefetch(row + 2 * i, AHEAD);
    EACH(j, n) prefetch(raw + j * job->paths, AHEAD);
    if (t % STRIP == 0) standardise(job, n, raw, least(STRIP, job->periods - t), row);
    if (t < job->meanLags) {
      EACH(j, n) row[n + j] = splat(0);
      continue;
    }
    Doubles e[MOST_SERIES], s[MOST_SERIES], v[MOST_CELLS];
    EACH(j, n) e[j] = row[n + j] - w[j];
    EACH(lag, job->meanLags)
      EACH(j, n)
        EACH(k, n) e[j] -= w[at.slopes + (lag * n + j) * n + k] * (row - (lag + 1) * ROW)[k];
    EACH(c, CELLS) v[c] = splat(w[at.constant + c]);
    IN_PAIRS(term, job->shockCount) {
      findShock(s, n, job->shocks[term].kind, w + at.shocks + term * n * n, row - job->shocks[term].lag * ROW);
      EACH(k, n)
        EACH(i, k + 1) v[cell(i, k)] += s[i] * s[k];
    }
    EACH(lag, job->garchLags)
      EACH(c, CELLS) v[c] += w[at.garch + lag * CELLS + c] * (lag ? (row - (lag + 1) * ROW)[2 * n + c] : last[c]);
    EACH(j, n) row[n + j] = e[j];
    EACH(c, CELLS) row[2 * n + c] = last[c] = v[c];
  }
}

/** Takes series j out of the earlier ones. That leaves its innovation, its inverse root and their slopes on it. */
INLINE void takeOut(size_t j, Doubles *restrict z, Doubles *restrict v) {
  const Doubles inverse = v[cell(j, j)] = 1 / root(v[cell(j, j)]);
  z[j] *= inverse;
  for (size_t k = j; k-- > 0;) {
    const Doubles loading = inverse * v[cell(k, j)], slope = loading * inverse;
    z[k] -= loading * z[j];
    EACH(i, k + 1) v[cell(i, k)] -= slope * v[cell(i, j)];
    v[cell(k, j)] = slope;
  }
}

/** G / (G² + eps0), where G is a sum of one polynomial for each series. */
INLINE Doubles shapeRatio(const Scoring *job, size_t n, const Doubles *z) {
  const double *polynomial = job->weights + placesOf(job, n).polynomials;
  Doubles total = {0};
  for (size_t j = 0; j < n; j++, polynomial += job->degree + 1) {
    Doubles value = splat(polynomial[job->degree]);
    for (size_t power = job->degree; power-- > 0;) value = value * z[j] + polynomial[power];
    total += value;
  }
  return total / (total * total + job->normalWeight);
}

/** The derivatives of a period's own log density. It also sums the ratio times each power of each innovation. */
INLINE void differentiate(const Scoring *job, size_t n, const Doubles *own, Doubles *byE, Doubles *byV,
                          Doubles *restrict sums) {
  const Doubles ratio = own[0], *z = own + n, *factor = own + 2 * n;
  EACH(j, n) {
    const size_t first = placesOf(job, n).polynomials + j * (job->degree + 1);
    const Doubles inverse = factor[cell(j, j)];
    Doubles term = ratio, slope = -z[j];
    EACH(power, job->degree) {
      sums[first + power] += term;
      slope += job->derivatives[j * job->degree + power] * term;
      term *= z[j];
    }
    sums[first + job->degree] += term;
    byE[j] = slope * inverse;
    byV[cell(j, j)] = (slope * z[j] + 1) * (inverse * inverse);
    EACH(k, j) {
      const Doubles direct = byE[k] * (z[j] * inverse);
      Doubles total = direct;
      EACH(i, j) total -= factor[cell(i, j)] * byV[cell(i, k)];
      byV[cell(k, j)] = total;
      byE[j] -= factor[cell(k, j)] * byE[k];
      byV[cell(j, j)] -= factor[cell(k, j)] * (direct + total);
    }
  }
}

/** Adds what the period does to later variances, and sums for the weights of the mean and the variance. */
INLINE void carryBack(const Scoring *job, size_t n, bool explained, Doubles *restrict row, Doubles *byE, Doubles *byV,
                      Doubles *restrict sums) {
  const Places at = placesOf(job, n);
  const double *restrict w = job->weights;
  IN_PAIRS(term, job->shockCount) {
    const ShockKind kind = job->shocks[term].kind;
    const size_t first = at.shocks + term * n * n;
    Doubles s[MOST_SERIES];
    const Doubles *source = findShock(s, n, kind, w + first, row), *later = row + job->shocks[term].lag * ROW + 2 * n;
    EACH(j, n) {
      Doubles pull = later[cell(0, j)] * s[0];
      EACH(k, n - 1) pull += later[cell(j, k + 1)] * s[k + 1];
      if (kind == LEVERAGE) pull = WHERE(s[j] > 0, pull);
      EACH(k, n) sums[first + j * n + k] += pull * source[k];
      if (kind != LEVEL)
        EACH(k, n) byE[k] -= w[first + j * n + k] * pull;
    }
  }
  if (explained) {
    EACH(lag, job->garchLags)
      EACH(c, CELLS) byV[c] += w[at.garch + lag * CELLS + c] * row[(lag + 1) * ROW + 2 * n + c];
    EACH(lag, job->garchLags)
      EACH(c, CELLS) sums[at.garch + lag * CELLS + c] += byV[c] * (row - (lag + 1) * ROW)[2 * n + c];
    EACH(c, CELLS) sums[at.constant + c] += byV[c];
    EACH(j, n) sums[j] += byE[j];
    EACH(lag, job->meanLags)
      EACH(j, n)
        EACH(k, n) sums[at.slopes + (lag * n + j) * n + k] += byE[j] * (row - (lag + 1) * ROW)[k];
  }
  EACH(c, CELLS) row[2 * n + c] = byV[c];
}

/** How many periods apart the stages of `runBack` work. Several series give each stage enough to do by itself. */
#define GAP (n == 1 ? 4 : 1)
#define OWN(t) (ring + (size_t)(t) % RING * ROW)

/**
 * A period passes through stages, in a ring of rows. Each turn works on a different period at every stage, so that no
 * root or division is waited for. What the stages make of periods beyond either end is never used.
 */
INLINE void runBack(const Scoring *job, size_t n, Doubles *restrict rows, Doubles *restrict ring,
                    Doubles *restrict sums) {
  const ptrdiff_t depth = GAP * (n + 1), periods = job->periods, burnIn = job->burnIn;
  Doubles byE[MOST_SERIES], byV[MOST_CELLS];
  for (ptrdiff_t t = periods + depth - 1; t >= burnIn; t--) {
    const Doubles *entering = rows + (t - depth) * (ptrdiff_t)ROW;
    EACH(i, (ROW + 1) / 2) prefetch(entering + 2 * i, -AHEAD);
    EACH(i, n + CELLS) OWN(t - depth)[n + i] = entering[n + i];
    EACH(j, n) takeOut(j, OWN(t - GAP * (j + 2)) + n, OWN(t - GAP * (j + 2)) + 2 * n);
    *OWN(t - GAP) = shapeRatio(job, n, OWN(t - GAP) + n);
    if (t >= periods) continue;
    differentiate(job, n, OWN(t), byE, byV, sums);
    carryBack(job, n, true, rows + t * ROW, byE, byV, sums);
  }
  // Periods in the burn-in have no density of their own, but they still move later variances.
  for (size_t t = job->burnIn; t-- > 0;) {
    EACH(j, n) byE[j] = splat(0);
    EACH(c, CELLS) byV[c] = splat(0);
    carryBack(job, n, t >= job->meanLags, rows + t * ROW, byE, byV, sums);
  }
}

INLINE Outcome scoreSeries(const Scoring *job, size_t n, Scratch *scratch) {
  // Rows of zeros at both ends take the lags, the leads, and the work of strips and stages that overrun.
  const size_t size = placesOf(job, n).end, lags = job->longestLag + RING, padding = lags * ROW;
  Doubles *sums = reserve(scratch, (size + (RING + job->periods) * ROW + 2 * padding) * sizeof(Doubles));
  if (!sums) return NO_MEMORY;
  Doubles *ring = sums + size, *start = ring + RING * ROW, *rows = start + padding;
  EACH(i, size) job->sums[i] = 0;
  for (size_t path = 0; path < job->paths; path += DOUBLES) {
    memset(sums, 0, (size + RING * ROW) * sizeof(Doubles));
    memset(start, 0, (padding + job->meanLags * ROW) * sizeof(Doubles));
    memset(rows + job->periods * ROW, 0, padding * sizeof(Doubles));
    EACH(t, lags + job->meanLags)
      EACH(j, n) start[t * ROW + 2 * n + cell(j, j)] = splat(job->initialVariance);
    runForward(job, n, job->values + path, rows);
    runBack(job, n, rows, ring, sums);
    // Path by path, so that the order of additions is the same for any width of vector.
    EACH(i, size)
      EACH(lane, DOUBLES) job->sums[i] += sums[i][lane];
  }
  return DONE;
}

/** The usual orders: one GARCH lag, a quartic, and the first one or two of these terms, with any mean lags. */
static const Shock USUAL[] = {{ARCH, 1}, {LEVEL, 1}};

static bool isUsual(const Scoring *job, size_t n, size_t shockCount) {
  bool same = job->series == n && job->garchLags == 1 && job->degree == 4 && job->shockCount == shockCount;
  EACH(i, shockCount) same = same && job->shocks[i].kind == USUAL[i].kind && job->shocks[i].lag == USUAL[i].lag;
  return same;
}

/** The same job with those orders as constants, for which the compiler unrolls the loops. */
INLINE Outcome scoreUsual(Scoring job, size_t n, size_t shockCount, Scratch *scratch) {
  job.garchLags = 1, job.degree = 4, job.shockCount = shockCount, job.shocks = USUAL;
  // The calls are alike, but in the first the compiler knows the number of lags.
  if (job.meanLags == 1) return scoreSeries(&job, n, scratch);
  return scoreSeries(&job, n, scratch);
}

static Outcome score(const Scoring *given, Scratch *scratch) {
  if (isUsual(given, 1, 1)) return scoreUsual(*given, 1, 1, scratch);
  if (isUsual(given, 1, 2)) return scoreUsual(*given, 1, 2, scratch);
  if (isUsual(given, 3, 1)) return scoreUsual(*given, 3, 1, scratch);
  // A copy, which no store to the rows can change.
  const Scoring job = *given;
  if (job.series == 1) return scoreSeries(&job, 1, scratch);
  if (job.series == 2) return scoreSeries(&job, 2, scratch);
  if (job.series == 3) return scoreSeries(&job, 3, scratch);
  return scoreSeries(&job, job.series, scratch);
}
