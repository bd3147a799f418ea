// Steps a Gaussian state and takes each yield as exponent(x) + scale · ln(later(x) / now(x)), with paths in the lanes.
// The plain twin is term-structure's plain-pricer.ts.
#include "vector.h"

/** One quantity over consecutive periods. */
typedef struct {
  Doubles at[STRIP];
} Strip;

/** With one factor the monomials are the state's powers, and Horner's rule needs only the first. */
INLINE void combine(Doubles *restrict total, size_t n, const double *coefficients, const Strip *monomials,
                    size_t terms) {
  UNROLLED(t, STRIP) total[t] = splat(coefficients[n == 1 ? terms - 1 : 0]);
  for (size_t k = 1; k < terms; k++) {
    // Keeps the state in memory, since AVX2 has too few registers for both it and the totals.
    if (REGISTERS == 16) __asm__ volatile("" : "+r"(monomials));
    if (n == 1)
      UNROLLED(t, STRIP) total[t] = total[t] * monomials[1].at[t] + coefficients[terms - 1 - k];
    else
      UNROLLED(t, STRIP) total[t] += coefficients[k] * monomials[k].at[t];
  }
}

/** Replaces `later` by ln(later / now), unless either is not positive. Each loop is short so that periods overlap. */
INLINE bool takeLogRatios(Doubles *restrict later, const Doubles *now) {
  Longs near = ~(Longs){0}, positive = near;
  Doubles s[STRIP], octaves[STRIP];
  UNROLLED(t, STRIP) near &= (Longs)(magnitude(later[t] - now[t]) * 16 < later[t] + now[t]);
  if (!laneBits((Ints)~near)) {
    UNROLLED(t, STRIP) s[t] = (later[t] - now[t]) / (later[t] + now[t]);
    twiceAtanh(later, s, 6);
    return true;
  }
  UNROLLED(t, STRIP) positive &= (Longs)((now[t] > 0) & (later[t] > 0));
  UNROLLED(t, STRIP) s[t] = reduceRatio(later[t], now[t], &octaves[t]);
  twiceAtanh(later, s, 10);
  UNROLLED(t, STRIP) later[t] += M_LN2 * octaves[t];
  return !laneBits((Ints)~positive);
}

/** A short last strip repeats its final state, so that every period in it is one that the path visits. */
INLINE void advance(const Pricing *job, size_t n, size_t from, size_t count, size_t path, Strip *restrict states) {
  const size_t paths = job->paths;
  const double *shocks = job->shocks + from * n * paths + path;
  Doubles state[MOST_SERIES];
  EACH(i, n) state[i] = *(Doubles *)(job->latest + i * paths + path);
  EACH(t, count) {
    // Both matrices are lower triangular, so going from the last factor to the first can overwrite the state in place.
    for (size_t i = n; i-- > 0;) {
      const double *move = job->moves + i * (2 * n + 1);
      Doubles next = splat(move[0]);
      EACH(k, i + 1) next += move[1 + n + k] * *(const Doubles *)(shocks + (t * n + k) * paths);
      EACH(k, i + 1) next += move[1 + k] * state[k];
      states[i].at[t] = state[i] = next;
    }
  }
  for (size_t t = count; t < STRIP; t++)
    EACH(i, n) states[i].at[t] = state[i];
  EACH(i, n) *(Doubles *)(job->latest + i * paths + path) = state[i];
}

INLINE bool priceStrip(const Pricing *job, size_t n, size_t from, size_t count, size_t path,
                       Strip *restrict monomials) {
  const size_t paths = job->paths, series = job->series, polynomialTerms = job->polynomialTerms;
  advance(job, n, from, count, path, monomials + 1);
  const int32_t *pair = job->parentPairs;
  for (size_t k = n + 1; n > 1 && k < job->terms; k++, pair += 2) {
    const Strip *left = monomials + pair[0], *right = monomials + pair[1];
    UNROLLED(t, STRIP) monomials[k].at[t] = left->at[t] * right->at[t];
  }

  Doubles now[STRIP], later[STRIP], yield[STRIP];
  combine(now, n, job->formulas, monomials, polynomialTerms);
  const double *formula = job->formulas + polynomialTerms;
  EACH(j, series) {
    combine(later, n, formula + job->exponentTerms, monomials, polynomialTerms);
    if (polynomialTerms > 1 && !takeLogRatios(later, now)) return false;
    combine(yield, n, formula, monomials, job->exponentTerms);
    formula += job->exponentTerms + polynomialTerms + 1;
    if (polynomialTerms > 1)
      UNROLLED(t, STRIP) yield[t] += formula[-1] * later[t];
    double *output = job->yields + (from * series + j) * paths + path;
    UNROLLED(t, STRIP)
      if (t < count) *(Doubles *)(output + t * series * paths) = yield[t];
  }
  return true;
}

INLINE Outcome priceFactors(const Pricing job, size_t n, Strip *monomials) {
  for (size_t from = 0; from < job.periods; from += STRIP) {
    for (size_t path = 0; path < job.paths; path += DOUBLES)
      if (!priceStrip(&job, n, from, least(STRIP, job.periods - from), path, monomials)) return NOT_POSITIVE;
  }
  return DONE;
}

static Outcome price(const Pricing *job, Scratch *scratch) {
  // The first monomial is 1 and the next are the state.
  Strip *monomials = reserve(scratch, job->terms * sizeof(Strip));
  if (!monomials) return NO_MEMORY;
  EACH(t, STRIP) monomials->at[t] = splat(1);
  if (job->factors == 1) return priceFactors(*job, 1, monomials);
  if (job->factors == 3) return priceFactors(*job, 3, monomials);
  return priceFactors(*job, job->factors, monomials);
}
