// A product whose left matrix is a mask between two diagonal ones: out[i] = start[i] + left[i] Σ right[k] b[k], over the
// k whose bit is set in row i's mask. Four rows of `b` have only sixteen sums, so a table of them leaves one addition
// for every four k, and no branch. This is the method of the Four Russians.
#include "vector.h"

/** A cache line of columns goes at a time, so that the table for one word of the masks fits the first-level cache. */
enum { LINE = 64 / VECTOR_BYTES };

typedef struct {
  /** `words` for each of the `count` rows, which are at most 64. Bits from `depth` on are clear. */
  const uint64_t *masks;
  size_t words, count, depth;
  /** `right` and `b` can be read up to the next multiple of eight from `depth`. */
  const float *left, *right;
  /** Rows of `width` vectors, which is a multiple of LINE. `start` has one row if `startRow` is 0. */
  const Floats *b, *start;
  size_t width, startRow;
  Floats *out;
} MaskedProduct;

/** The sixteen sums of four rows of `b`, which `right` scales. */
INLINE void tabulate(Floats (*restrict sums)[LINE], const float *right, const Floats *b, size_t width) {
  UNROLLED(c, LINE) {
    Floats terms[4];
    UNROLLED(k, 4) terms[k] = right[k] * b[k * width + c];
    // Adding minus zero changes nothing, so the compiler leaves it out.
    const Floats none = -(Floats){0};
    const Floats low[] = {none, terms[0], terms[1], terms[0] + terms[1]};
    const Floats high[] = {none, terms[2], terms[3], terms[2] + terms[3]};
    UNROLLED(h, 4)
      UNROLLED(l, 4) sums[4 * h + l][c] = high[h] + low[l];
  }
}

/** For each byte of a mask, where the sums for its low and high halves lie in their tables, in steps of eight bytes. */
typedef struct {
  uint8_t low[8], high[8];
} Picks;

INLINE Picks picksOf(uint64_t bits) {
  const uint64_t halves[] = {bits << 3 & 0x7878787878787878, bits >> 1 & 0x7878787878787878};
  Picks picks;
  memcpy(&picks, halves, sizeof picks);
  return picks;
}

INLINE void addSubsets(const MaskedProduct *p, const Picks *picks, size_t word, size_t column) {
  const size_t bytes = least(8, (p->depth + 7) / 8 - 8 * word);
  _Alignas(64) Floats table[16][16][LINE];
  for (size_t four = 0, k = 64 * word; four < 2 * bytes; four++, k += 4)
    tabulate(table[four], p->right + k, p->b + k * p->width + column, p->width);
  const Floats *start = (word ? p->out : p->start) + column;
  const size_t startRow = word ? p->width : p->startRow;
  EACH(i, p->count) {
    Floats sums[LINE] = {0};
    const char *pair = (char *)table;
    IN_PAIRS(byte, bytes) {
      const Floats *low = (Floats *)(pair + 8 * picks[i].low[byte]);
      const Floats *high = (Floats *)(pair + sizeof *table + 8 * picks[i].high[byte]);
      UNROLLED(c, LINE) sums[c] += low[c] + high[c];
      pair += 2 * sizeof *table;
    }
    UNROLLED(c, LINE) p->out[i * p->width + column + c] = start[i * startRow + c] + p->left[i] * sums[c];
  }
}

static void multiplyMasked(const MaskedProduct p) {
  EACH(word, p.words) {
    Picks picks[64];
    EACH(i, p.count) picks[i] = picksOf(p.masks[i * p.words + word]);
    for (size_t column = 0; column < p.width; column += LINE) addSubsets(&p, picks, word, column);
  }
}

/** Transposes 64 by 64 bits in place, by swapping ever smaller blocks across the diagonal. */
static void transposeBits(uint64_t *rows) {
  uint64_t low = UINT32_MAX;
  UNROLLED(stage, 6) {
    const size_t size = 32 >> stage;
    EACH(pair, 32) {
      const size_t i = pair + (pair & -size);
      const uint64_t differences = (rows[i] >> size ^ rows[i + size]) & low;
      rows[i] ^= differences << size, rows[i + size] ^= differences;
    }
    low ^= low << size / 2;
  }
}
