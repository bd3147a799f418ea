// A dense network, forward and backward, on blocks of rows small enough to stay in the cache.
// The plain twin is neural's kernels/plain.ts.
#include "products.h"
#include "subsets.h"

enum { BLOCK = 64 };
/** A group of units is whole vectors and a whole byte of a mask, and shares one vector of dropout's hashes. */
enum { GROUP = FLOATS < 8 ? 8 : FLOATS, GROUP_VECTORS = GROUP / FLOATS };

/** Rows are padded with zeros to whole groups, in `width` vectors. Layer 0 holds only the inputs and their deltas. */
typedef struct {
  size_t units, width, words;
  /** `weights` has a row for each input; `transposed` and `weightSums` have one for each unit. */
  Floats *bias, *weights, *transposed, *biasSums, *weightSums, *values, *deltas;
  /** Which units are active in each row. */
  uint64_t *masks;
} Layer;

/** Places the layers' buffers from `base` on, after a row of zeros as wide as any, and returns their bytes. */
static size_t layOut(const Sweep *job, Layer *layers, uintptr_t base) {
  size_t used = 0;
#define TAKE(bytes) (used += (bytes), (void *)(base + used - (bytes)))
  EACH(l, job->layers + 1) used += (job->sizes[l] + 15) / 16 * 64;
  EACH(l, job->layers + 1) {
    const size_t units = job->sizes[l], width = (units + GROUP - 1) / GROUP * GROUP_VECTORS, words = (units + 63) / 64;
    const size_t row = width * VECTOR_BYTES, matrix = l ? layers[l - 1].width * FLOATS * row : 0;
    Layer *layer = &layers[l];
    *layer = (Layer){.units = units, .width = width, .words = words};
    layer->bias = TAKE(row), layer->biasSums = TAKE(row);
    layer->weights = TAKE(matrix), layer->transposed = TAKE(matrix), layer->weightSums = TAKE(matrix);
    layer->values = TAKE(BLOCK * row), layer->deltas = TAKE(BLOCK * row);
    layer->masks = TAKE(8 * BLOCK * words);
  }
  return used;
}

INLINE float *rowOf(Floats *matrix, size_t row, size_t width) { return (float *)(matrix + row * width); }

static void loadWeights(const Sweep *job, const Layer *layers) {
  const float *given = job->weights;
  for (const Layer *layer = layers + 1; layer <= layers + job->layers; layer++) {
    const size_t units = layer->units, across = layer[-1].width;
    const bool passesDown = job->gradient && (layer > layers + 1 || job->slopes);
    memcpy(layer->bias, given, 4 * units);
    given += units;
    for (size_t k = 0; k < layer[-1].units; k++, given += units) {
      memcpy(layer->weights + k * layer->width, given, 4 * units);
      if (passesDown || units == 1)
        EACH(j, units) rowOf(layer->transposed, j, across)[k] = given[j];
    }
  }
}

static void storeGradient(const Sweep *job, const Layer *layers) {
  float *gradient = job->gradient;
  for (const Layer *layer = layers + 1; layer <= layers + job->layers; layer++) {
    EACH(j, layer->units) *gradient++ = ((float *)layer->biasSums)[j];
    EACH(k, layer[-1].units)
      EACH(j, layer->units) *gradient++ = rowOf(layer->weightSums, j, layer[-1].width)[k];
  }
}

// The hash of neural's kernels/dropout.ts, for one number or a vector.
#define MIX(h) (h = (h ^ h >> 16) * 0x7feb352du, h = (h ^ h >> 15) * 0x846ca68bu, h ^ h >> 16)
#define GOLDEN 0x9e3779b9u

/** ReLU and dropout in place, recording which units stay active. */
static void activate(const Sweep *job, const Layer *layer, uint32_t key, uint32_t firstRow, size_t rows) {
  const size_t width = layer->width;
  const float scale = job->scale;
  const int32_t threshold = job->threshold;
  Words places, halves;
  EACH(i, FLOATS) places[i] = (uint32_t)(4 * (i >> 3) + (i & 3)) * GOLDEN, halves[i] = i & 4 ? 16 : 0;
  key = MIX(key);
  memset(layer->masks, 0, 8 * BLOCK * layer->words);
  EACH(row, rows) {
    uint32_t start = key + firstRow + (uint32_t)row;
    Words counter = places + MIX(start);
    Floats *values = layer->values + row * width;
    unsigned char *masks = (unsigned char *)(layer->masks + row * layer->words);
    EACH(group, width / GROUP_VECTORS) {
      Words hash = counter;
      if (scale != 1) hash = MIX(hash);
      counter += GROUP / 2 * GOLDEN;
      uint64_t bits = 0;
      UNROLLED(part, GROUP_VECTORS) {
        Ints active = *values > 0;
        if (scale != 1) active &= (Ints)(part ? hash << 16 : hash << halves) < threshold;
        *values = WHERE(active, *values * scale), values++;
        bits |= laneBits(active) << part * FLOATS;
      }
      memcpy(masks + group * (GROUP / 8), &bits, GROUP / 8);
    }
  }
}

/** Lambert's continued fraction at x/2, then the double-angle formula, which damps its error to float32's own. */
INLINE Floats tanhOf(Floats x) {
  const Floats limit = 9 - (Floats){0};
  const Floats half = 0.5f * (WHERE(~((x > 9) | (x < -9)), x) + WHERE(x > 9, limit) - WHERE(x < -9, limit)),
               s = half * half;
  const Floats p = half * (((s + 378) * s + 17325) * s + 135135), q = ((28 * s + 3150) * s + 62370) * s + 135135;
  return 2 * p * q / (p * p + q * q);
}

/** Copies a row. Whole vectors go as such, since a call of memcpy costs more than a short row does. */
INLINE void copyRow(float *to, const float *from, size_t count) {
  if (count < FLOATS) return (void)memcpy(to, from, 4 * count);
  for (size_t i = 0; i + FLOATS < count; i += FLOATS) *(Floats *)(to + i) = *(const Floats *)(from + i);
  *(Floats *)(to + count - FLOATS) = *(const Floats *)(from + count - FLOATS);
}

/** Any last layer but a single linear unit. */
static void generalHead(const Sweep *job, const Layer *head, size_t done, size_t rows) {
  const size_t units = head->units, width = head->width;
  if (job->tanhHead)
    EACH(i, rows * width) head->values[i] = tanhOf(head->values[i]);
  EACH(row, rows) copyRow(job->outputs + (done + row) * units, rowOf(head->values, row, width), units);
  if (!job->gradient) return;
  EACH(row, rows) copyRow(rowOf(head->deltas, row, width), job->seeds + (done + row) * units, units);
  EACH(row, rows)
    EACH(j, width) {
      const Floats value = head->values[row * width + j];
      head->biasSums[j] += head->deltas[row * width + j] *= job->tanhHead ? 1 - value * value : 1 + (Floats){0};
    }
}

static void singleHead(const Sweep *job, const Layer *head, size_t done, size_t rows) {
  const size_t width = head[-1].width;
  const Floats *weights = head->transposed, *values = head[-1].values;
  EACH(row, rows) {
    // The next block's inputs, which would otherwise be waited for.
    for (size_t i = 0; i < job->sizes[0]; i += 16)
      prefetch(job->x + (done + row) * job->sizes[0] + i, 4 * BLOCK * job->sizes[0]);
    Floats products = {0};
    EACH(j, width) products += weights[j] * values[row * width + j];
    float output = head->bias[0][0];
    EACH(i, FLOATS / 4) output += (products[4 * i] + products[4 * i + 1]) + (products[4 * i + 2] + products[4 * i + 3]);
    job->outputs[done + row] = output;
  }
}

/** Sums the gradient of a single linear unit, and leaves each row's delta in `seeds`. */
static void singleHeadBack(const Sweep *job, const Layer *head, size_t done, size_t rows, float *restrict seeds) {
  const size_t width = head[-1].width;
  const Floats *values = head[-1].values;
  float total = 0;
  EACH(row, rows)
    total += seeds[row] =
        job->seeds[done + row] * (job->targets ? job->outputs[done + row] - job->targets[done + row] : 1);
  head->biasSums[0][0] += total;
  EACH(j, width) {
    Floats sum = {0};
    EACH(row, rows) sum += seeds[row] * values[row * width + j];
    head->weightSums[j] += sum;
  }
}

static void spreadSeeds(const Layer *head, size_t rows, const float *seeds) {
  const size_t width = head[-1].width;
  EACH(row, rows)
    EACH(j, width) head[-1].deltas[row * width + j] = seeds[row] * head->transposed[j];
}

/**
 * Goes back through the layer below a single linear unit without forming its deltas, each of which is its row's seed
 * times its unit's weight in the head, or else zero. `zeros` is NULL if nothing is to be passed down.
 */
static void backBySubsets(const Layer *head, size_t rows, float *restrict seeds, float scale, const Floats *zeros) {
  const Layer *layer = head - 1, *below = head - 2;
  const float *weights = (const float *)head->transposed;
  EACH(row, rows) seeds[row] *= scale;
  EACH(j, layer->width) {
    Floats sum = {0};
    EACH(row, rows) sum += WHERE(layer->values[row * layer->width + j] > 0, seeds[row] - (Floats){0});
    layer->biasSums[j] += sum * head->transposed[j];
  }
  EACH(word, layer->words) {
    uint64_t activeRows[BLOCK];
    EACH(row, BLOCK) activeRows[row] = layer->masks[row * layer->words + word];
    transposeBits(activeRows);
    Floats *sums = layer->weightSums + 64 * word * below->width;
    multiplyMasked((MaskedProduct){.masks = activeRows,
                                   .words = 1,
                                   .count = least(64, layer->units - 64 * word),
                                   .depth = rows,
                                   .left = weights + 64 * word,
                                   .right = seeds,
                                   .b = below->values,
                                   .start = sums,
                                   .width = below->width,
                                   .startRow = below->width,
                                   .out = sums});
  }
  if (!zeros) return;
  multiplyMasked((MaskedProduct){.masks = layer->masks,
                                 .words = layer->words,
                                 .count = rows,
                                 .depth = layer->units,
                                 .left = seeds,
                                 .right = weights,
                                 .b = layer->transposed,
                                 .start = zeros,
                                 .width = below->width,
                                 .out = below->deltas});
}

/** Takes deltas back through ReLU and dropout, and adds them to the bias's gradient. */
static void gate(const Layer *layer, size_t rows, float scale) {
  const size_t width = layer->width;
  Floats *values = layer->values, *deltas = layer->deltas;
  EACH(j, width) {
    Floats sum = {0};
    for (size_t i = j; i < rows * width; i += width) sum += deltas[i] = WHERE(values[i] > 0, deltas[i] * scale);
    layer->biasSums[j] += sum;
  }
}

/** out = start + a b, where `a` is a block of the layer's values or deltas. */
static void byRows(const Layer *layer, const Floats *a, bool masked, size_t rows, const Floats *b, size_t width,
                   const Floats *start, Floats *out) {
  multiply((Product){.a = (const float *)a,
                     .aRow = layer->width * FLOATS,
                     .aStep = 1,
                     .count = rows,
                     .depth = layer->units,
                     .masks = masked ? layer->masks : NULL,
                     .words = layer->words,
                     .b = b,
                     .start = start,
                     .width = width,
                     .out = out});
}

static void addWeightGradient(const Layer *layer, size_t rows) {
  const size_t width = layer[-1].width;
  multiply((Product){.a = (const float *)layer->deltas,
                     .aRow = 1,
                     .aStep = layer->width * FLOATS,
                     .count = layer->units,
                     .depth = rows,
                     .b = layer[-1].values,
                     .start = layer->weightSums,
                     .width = width,
                     .startRow = width,
                     .out = layer->weightSums});
}

static Outcome sweep(const Sweep *job, Scratch *scratch) {
  Layer layers[MOST_LAYERS + 1];
  const size_t bytes = layOut(job, layers, 0), inputs = layers->units, head = job->layers;
  const bool isSingle = !job->tanhHead && layers[head].units == 1;
  const size_t last = isSingle ? head - 1 : head;
  // The tables need whole lines of inputs, and enough units to repay them.
  const bool bySubsets = isSingle && last > 0 && layers[last].units >= 16 && layers[last - 1].width % LINE == 0;
  Floats *zeros = reserve(scratch, bytes);
  if (!zeros) return NO_MEMORY;
  layOut(job, layers, (uintptr_t)memset(zeros, 0, bytes));
  loadWeights(job, layers);

  for (size_t done = 0; done < job->rows; done += BLOCK) {
    const size_t rows = least(BLOCK, job->rows - done);
    EACH(row, rows) copyRow(rowOf(layers->values, row, layers->width), job->x + (done + row) * inputs, inputs);
    for (size_t l = 1; l <= last; l++) {
      const Layer *layer = &layers[l], *below = layer - 1;
      byRows(below, below->values, l > 1, rows, layer->weights, layer->width, layer->bias, layer->values);
      if (l < head) activate(job, layer, job->key + (uint32_t)l - 1, job->firstRow + (uint32_t)done, rows);
    }
    (isSingle ? singleHead : generalHead)(job, &layers[head], done, rows);
    if (!job->gradient) continue;

    if (isSingle) {
      float seeds[BLOCK] = {0};
      singleHeadBack(job, &layers[head], done, rows, seeds);
      if (bySubsets) backBySubsets(&layers[head], rows, seeds, job->scale, last > 1 || job->slopes ? zeros : NULL);
      else spreadSeeds(&layers[head], rows, seeds);
    }
    for (size_t l = last - bySubsets; l > 0; l--) {
      const Layer *layer = &layers[l], *below = layer - 1;
      if (l < head) gate(layer, rows, job->scale);
      addWeightGradient(layer, rows);
      if (l > 1 || job->slopes)
        byRows(layer, layer->deltas, l < head, rows, layer->transposed, below->width, zeros, below->deltas);
    }
    if (job->slopes)
      EACH(row, rows) copyRow(job->slopes + (done + row) * inputs, rowOf(layers->deltas, row, layers->width), inputs);
  }
  if (job->gradient) storeGradient(job, layers);
  return DONE;
}
