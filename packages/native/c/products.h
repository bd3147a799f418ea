// Matrix products in float32: out[i] = start[i] + Σ_k a[i, k] b[k]. Every column adds its terms in the order of k.
#include "vector.h"

typedef struct {
  const float *a;
  size_t aRow, aStep, count, depth;
  /** If not NULL, `words` for each row of `a`, with a bit for each k at which it is not zero. */
  const uint64_t *masks;
  size_t words;
  /** Rows of `width` vectors. `start` has one row if `startRow` is 0. */
  const Floats *b, *start;
  size_t width, startRow;
  Floats *out;
} Product;

/** A strip of columns, in tiles that fill the registers. The count of rows is rounded up to whole tiles. */
INLINE void denseStrip(const Product *p, size_t column, size_t rows, size_t columns) {
  for (size_t i = 0; i < p->count; i += rows) {
    Floats sums[8][4];
    EACH(r, rows)
      EACH(c, columns) sums[r][c] = p->start[(i + r) * p->startRow + column + c];
    const float *a = p->a + i * p->aRow;
    const Floats *b = p->b + column;
    IN_PAIRS(k, p->depth) {
      EACH(r, rows)
        EACH(c, columns) sums[r][c] += a[r * p->aRow] * b[c];
      a += p->aStep, b += p->width;
    }
    EACH(r, rows)
      EACH(c, columns) p->out[(i + r) * p->width + column + c] = sums[r][c];
  }
}

/** ReLU leaves half of `a` at zero, and this visits only the rest. */
INLINE void sparseStrip(const Product *p, size_t column, size_t columns) {
  EACH(i, p->count) {
    Floats sums[16];
    EACH(c, columns) sums[c] = p->start[i * p->startRow + column + c];
    EACH(word, p->words) {
      const float *a = p->a + i * p->aRow + 64 * word * p->aStep;
      const Floats *b = p->b + 64 * word * p->width + column;
      for (uint64_t bits = p->masks[i * p->words + word]; bits; bits &= bits - 1) {
        const size_t k = (size_t)__builtin_ctzll(bits);
        const Floats *row = b + k * p->width;
        // Hides how `row` was found: an address of one register and a constant makes a cheaper instruction.
        __asm__("" : "+r"(row));
        EACH(c, columns) sums[c] += a[k * p->aStep] * row[c];
      }
    }
    EACH(c, columns) p->out[i * p->width + column + c] = sums[c];
  }
}

INLINE void multiply(const Product p) {
  size_t column = 0;
  if (p.masks) {
    if (FLOATS == 4)
      for (; column + 16 <= p.width; column += 16) sparseStrip(&p, column, 16);
    for (; column + 8 <= p.width; column += 8) sparseStrip(&p, column, 8);
    for (; column + 6 <= p.width; column += 6) sparseStrip(&p, column, 6);
  }
  if (REGISTERS == 32)
    for (; column + 4 <= p.width; column += 4) denseStrip(&p, column, 4, 4);
  for (; column + 2 <= p.width; column += 2) denseStrip(&p, column, 4, 2);
  if (column < p.width) denseStrip(&p, column, 8, 1);
}
