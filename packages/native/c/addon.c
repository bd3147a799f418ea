// The boundary with JavaScript. A kernel runs only once every size is in range and every array has its exact length.
// Each function takes one object, whose type and limits are in the addon.ts of the package that calls it.
#include <node_api.h>
#include <stdio.h>
#include <stdlib.h>
#include "kernels.h"

// Small enough that no product of sizes below overflows.
enum { MOST_ROWS = INT32_MAX, MOST_UNITS = 1 << 16, MOST_LAGS = 1 << 12, MOST_TERMS = 1 << 12 };

struct Scratch {
  void *memory;
  size_t bytes;
};

void *reserve(Scratch *scratch, size_t bytes) {
  if (bytes > scratch->bytes) {
    free(scratch->memory);
    scratch->memory = aligned_alloc(64, (bytes + 63) / 64 * 64);
    scratch->bytes = scratch->memory ? bytes : 0;
  }
  return scratch->memory;
}

/** One call from JavaScript. `fault` names the first field that was refused. */
typedef struct {
  napi_env env;
  napi_value fields;
  const Kernels *kernels;
  Scratch *scratch;
  const char *fault;
} Call;

static Call begin(napi_env env, napi_callback_info info) {
  Call call = {.env = env};
  size_t count = 1;
  napi_get_cb_info(env, info, &count, &call.fields, NULL, (void **)&call.kernels);
  napi_get_instance_data(env, (void **)&call.scratch);
  return call;
}

static bool require(Call *call, bool holds, const char *name) {
  if (!holds && !call->fault) call->fault = name;
  return holds;
}

static napi_value field(Call *call, const char *name) {
  napi_value value = NULL;
  napi_get_named_property(call->env, call->fields, name, &value);
  return value;
}

static bool has(Call *call, const char *name) {
  napi_valuetype type = napi_undefined;
  napi_typeof(call->env, field(call, name), &type);
  return type != napi_undefined;
}

static double number(Call *call, const char *name) {
  double value = 0;
  require(call, napi_get_value_double(call->env, field(call, name), &value) == napi_ok, name);
  return value;
}

static int64_t integer(Call *call, const char *name, int64_t least, int64_t most) {
  const double value = number(call, name);
  return require(call, value >= least && value <= most && value == (int64_t)value, name) ? (int64_t)value : least;
}

static void *array(Call *call, const char *name, napi_typedarray_type type, size_t length) {
  napi_typedarray_type found;
  size_t count;
  void *data;
  const bool isArray =
      napi_get_typedarray_info(call->env, field(call, name), &found, &count, &data, NULL, NULL) == napi_ok;
  return require(call, isArray && found == type && count == length, name) ? data : NULL;
}
static double *doubles(Call *call, const char *name, size_t length) {
  return array(call, name, napi_float64_array, length);
}
static float *floats(Call *call, const char *name, size_t length) {
  return array(call, name, napi_float32_array, length);
}

/** Indices are copied as they are checked, so that nothing written later can change them. */
static void indices(Call *call, const char *name, int32_t *copy, size_t length, int32_t least, int32_t most) {
  const int32_t *given = array(call, name, napi_int32_array, length);
  for (size_t i = 0; i < length; i++) {
    copy[i] = given ? given[i] : least;
    if (!require(call, copy[i] >= least && copy[i] <= most, name)) copy[i] = least;
  }
}

static size_t paths(Call *call) {
  const size_t count = integer(call, "paths", PATHS_AT_ONCE, MOST_UNITS);
  require(call, count % PATHS_AT_ONCE == 0, "paths");
  return count;
}

static napi_value refuse(Call *call) {
  char message[100];
  snprintf(message, sizeof message, "A native kernel was given an invalid \"%s\".", call->fault);
  napi_throw_range_error(call->env, NULL, message);
  return NULL;
}

static napi_value finish(Call *call, Outcome outcome) {
  napi_value result = NULL;
  if (outcome == NO_MEMORY) napi_throw_range_error(call->env, NULL, "A native kernel ran out of memory.");
  else napi_get_boolean(call->env, outcome == DONE, &result);
  return result;
}

static napi_value simulateAndPrice(napi_env env, napi_callback_info info) {
  Call call = begin(env, info), *c = &call;
  int32_t parentPairs[2 * MOST_TERMS];
  Pricing job = {.paths = paths(c), .periods = integer(c, "periods", 0, MOST_ROWS), .parentPairs = parentPairs};
  const size_t n = job.factors = integer(c, "factors", 1, MOST_SERIES);
  job.series = integer(c, "series", 1, MOST_TERMS);
  job.terms = integer(c, "terms", n + 1, MOST_TERMS);
  job.exponentTerms = integer(c, "exponentTerms", 1, job.terms);
  job.polynomialTerms = integer(c, "polynomialTerms", 1, job.terms);
  indices(c, "parentPairs", parentPairs, 2 * (job.terms - n - 1), 0, job.terms - 1);
  job.moves = doubles(c, "moves", n * (2 * n + 1));
  job.formulas =
      doubles(c, "formulas", job.polynomialTerms + job.series * (job.exponentTerms + job.polynomialTerms + 1));
  job.shocks = doubles(c, "shocks", job.periods * n * job.paths);
  job.latest = doubles(c, "latest", n * job.paths);
  job.yields = doubles(c, "yields", job.periods * job.series * job.paths);
  return c->fault ? refuse(c) : finish(c, c->kernels->price(&job, c->scratch));
}

static napi_value sumScores(napi_env env, napi_callback_info info) {
  Call call = begin(env, info), *c = &call;
  int32_t kinds[MOST_SHOCKS], lags[MOST_SHOCKS];
  Shock shocks[MOST_SHOCKS];
  Scoring job = {.paths = paths(c), .periods = integer(c, "periods", 1, MOST_ROWS), .shocks = shocks};
  const size_t n = job.series = integer(c, "series", 1, MOST_SERIES);
  job.burnIn = integer(c, "burnIn", 0, job.periods - 1);
  job.meanLags = integer(c, "meanLags", 0, job.burnIn < MOST_LAGS ? job.burnIn : MOST_LAGS);
  job.longestLag = job.garchLags = integer(c, "garchLags", 0, MOST_LAGS);
  job.degree = integer(c, "degree", 0, MOST_TERMS);
  job.shockCount = integer(c, "shockCount", 0, MOST_SHOCKS);
  indices(c, "shockKinds", kinds, job.shockCount, ARCH, LEVEL);
  indices(c, "shockLags", lags, job.shockCount, 1, MOST_LAGS);
  for (size_t i = 0; i < job.shockCount; i++) {
    shocks[i] = (Shock){kinds[i], lags[i]};
    if (shocks[i].lag > job.longestLag) job.longestLag = shocks[i].lag;
  }
  job.threshold = number(c, "threshold");
  job.normalWeight = number(c, "normalWeight");
  job.initialVariance = number(c, "initialVariance");
  job.whitening = doubles(c, "whitening", n * (n + 1));
  job.derivatives = doubles(c, "derivatives", n * job.degree);
  job.weights = doubles(c, "weights", placesOf(&job, n).end);
  job.sums = doubles(c, "sums", placesOf(&job, n).end);
  job.values = doubles(c, "values", job.periods * n * job.paths);
  return c->fault ? refuse(c) : finish(c, c->kernels->score(&job, c->scratch));
}

static napi_value sweep(napi_env env, napi_callback_info info) {
  Call call = begin(env, info), *c = &call;
  int32_t sizes[MOST_LAYERS + 1];
  Sweep job = {.rows = integer(c, "rows", 0, MOST_ROWS), .layers = integer(c, "layers", 1, MOST_LAYERS)};
  indices(c, "sizes", sizes, job.layers + 1, 1, MOST_UNITS);
  size_t weights = 0;
  for (size_t l = 0; l <= job.layers; l++) job.sizes[l] = sizes[l];
  for (size_t l = 0; l < job.layers; l++) weights += (job.sizes[l] + 1) * job.sizes[l + 1];
  const size_t outputs = job.rows * job.sizes[job.layers];
  job.tanhHead = integer(c, "tanhHead", 0, 1);
  job.firstRow = integer(c, "firstRow", 0, MOST_ROWS);
  job.key = integer(c, "key", INT32_MIN, UINT32_MAX);
  job.threshold = integer(c, "threshold", INT32_MIN, INT32_MAX);
  job.scale = number(c, "scale");
  job.weights = floats(c, "weights", weights);
  job.x = floats(c, "x", job.rows * job.sizes[0]);
  job.outputs = floats(c, "outputs", outputs);
  if (has(c, "gradient")) {
    job.gradient = floats(c, "gradient", weights);
    job.seeds = floats(c, "seeds", outputs);
    if (has(c, "targets") && require(c, !job.tanhHead && sizes[job.layers] == 1, "targets"))
      job.targets = floats(c, "targets", job.rows);
    if (has(c, "slopes")) job.slopes = floats(c, "slopes", job.rows * job.sizes[0]);
  }
  return c->fault ? refuse(c) : finish(c, c->kernels->sweep(&job, c->scratch));
}

static void offer(napi_env env, napi_value exports, const Kernels *kernels) {
  const napi_property_descriptor functions[] = {
      {.utf8name = "simulateAndPrice", .method = simulateAndPrice, .data = (void *)kernels},
      {.utf8name = "sumScores", .method = sumScores, .data = (void *)kernels},
      {.utf8name = "sweep", .method = sweep, .data = (void *)kernels},
  };
  napi_value set;
  napi_create_object(env, &set);
  napi_define_properties(env, set, sizeof functions / sizeof *functions, functions);
  napi_set_named_property(env, exports, kernels->name, set);
}

static void release(napi_env env, void *scratch, void *hint) {
  free(((Scratch *)scratch)->memory);
  free(scratch);
}

/** Runs once on each thread, and exports the sets of kernels that this processor can run, the fastest first. */
NAPI_MODULE_INIT() {
  Scratch *scratch = calloc(1, sizeof(Scratch));
  if (!scratch || napi_set_instance_data(env, scratch, release, NULL) != napi_ok) return exports;
#ifdef __aarch64__
  // Every arm64 processor has NEON, with its fused multiply-add.
  offer(env, exports, &neon);
#else
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma") || !__builtin_cpu_supports("bmi"))
    return exports;
  if (__builtin_cpu_supports(WIDE_FEATURE)) offer(env, exports, &avx512);
  offer(env, exports, &avx2);
#endif
  return exports;
}
