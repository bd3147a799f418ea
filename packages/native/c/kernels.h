// What addon.c hands to the kernels, once it has checked every size and length.
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { PATHS_AT_ONCE = 8, MOST_SERIES = 12, MOST_SHOCKS = 32, MOST_LAYERS = 32 };
typedef enum { DONE, NOT_POSITIVE, NO_MEMORY } Outcome;

/** One thread's working memory. `reserve` returns it aligned to a cache line and with any content, or NULL. */
typedef struct Scratch Scratch;
void *reserve(Scratch *scratch, size_t bytes);

typedef struct {
  size_t paths, periods, factors, series, exponentTerms, polynomialTerms, terms;
  /** Each monomial after the linear ones, as the product of two earlier ones. */
  const int32_t *parentPairs;
  /** For each factor: its shift, its row of slopes on the last state, and its row of loadings on the shocks. */
  const double *moves;
  /** The coefficients of `now`, then each yield's exponent, `later` and scale. */
  const double *formulas;
  const double *shocks;
  double *latest, *yields;
} Pricing;

typedef enum { ARCH, LEVERAGE, LEVEL } ShockKind;
typedef struct {
  ShockKind kind;
  size_t lag;
} Shock;
typedef struct {
  size_t paths, periods, burnIn, series, meanLags, garchLags, degree, shockCount, longestLag;
  const Shock *shocks;
  double threshold, normalWeight, initialVariance;
  /** A row for each series: an offset, then weights on the raw series. */
  const double *whitening;
  /** For each series, twice the derivative of its polynomial. */
  const double *derivatives;
  const double *weights, *values;
  /** One for each weight. */
  double *sums;
} Scoring;

/** Where each part of a Scoring's weights starts, after the intercepts. Matrices go row by row. */
typedef struct {
  size_t slopes, constant, garch, shocks, polynomials, end;
} Places;
static inline Places placesOf(const Scoring *job, size_t n) {
  const size_t cells = n * (n + 1) / 2, constant = n + job->meanLags * n * n, garch = constant + cells;
  const size_t shocks = garch + job->garchLags * cells, polynomials = shocks + job->shockCount * n * n;
  return (Places){n, constant, garch, shocks, polynomials, polynomials + n * (job->degree + 1)};
}

typedef struct {
  size_t rows, layers;
  /** The number of inputs, then each layer's units. */
  size_t sizes[MOST_LAYERS + 1];
  bool tanhHead;
  uint32_t firstRow, key;
  int32_t threshold;
  float scale;
  const float *weights, *x;
  float *outputs;
  /** NULL where they are not wanted. */
  const float *seeds, *targets;
  float *gradient, *slopes;
} Sweep;

typedef struct {
  const char *name;
  Outcome (*price)(const Pricing *, Scratch *);
  Outcome (*score)(const Scoring *, Scratch *);
  Outcome (*sweep)(const Sweep *, Scratch *);
} Kernels;
extern const Kernels avx2, avx512, neon;
