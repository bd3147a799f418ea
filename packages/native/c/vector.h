// The compiler's vector types, and the few operations on them that C lacks.
#pragma once
#include <math.h>
#include <string.h>
#include "kernels.h"
#ifdef __aarch64__
#include <arm_neon.h>
#else
#include <immintrin.h>
#endif

/** Loops whose bounds are constant where such a function is called unroll, and their arrays become registers. */
#define INLINE static inline __attribute__((always_inline))
#define EACH(i, count) for (size_t i = 0; i < (count); i++)
#define IN_PAIRS(i, count) _Pragma("GCC unroll 2") EACH(i, count)
#define UNROLLED(i, count) _Pragma("GCC unroll 10") EACH(i, count)
#define VECTOR(type, name) typedef type name __attribute__((vector_size(VECTOR_BYTES), aligned(sizeof(type))))

VECTOR(double, Doubles);
VECTOR(uint64_t, Longs);
VECTOR(float, Floats);
VECTOR(uint32_t, Words);
VECTOR(int32_t, Ints);
enum { DOUBLES = VECTOR_BYTES / 8, FLOATS = VECTOR_BYTES / 4 };
/** NEON and AVX-512 have twice the vector registers of AVX2. */
enum { REGISTERS = VECTOR_BYTES == 32 ? 16 : 32 };
/** The periods that go through a long chain of operations together, so that the processor overlaps them. */
enum { STRIP = 8 };

/** `laneBits` gives a bit for each 32-bit lane of a comparison. */
#ifdef __aarch64__
INLINE Doubles root(Doubles x) { return (Doubles)vsqrtq_f64((float64x2_t)x); }
INLINE uint64_t laneBits(Ints mask) { return vaddvq_u32((uint32x4_t)(mask & (Ints){1, 2, 4, 8})); }
#elif defined __AVX512F__
INLINE Doubles root(Doubles x) { return _mm512_sqrt_pd(x); }
INLINE uint64_t laneBits(Ints mask) { return _mm512_test_epi32_mask((__m512i)mask, (__m512i)mask); }
#elif VECTOR_BYTES == 32
INLINE Doubles root(Doubles x) { return _mm256_sqrt_pd(x); }
INLINE uint64_t laneBits(Ints mask) { return (uint64_t)_mm256_movemask_ps((__m256)mask); }
#else
// Lets the tests run the wide kernels on a processor without AVX-512.
static Doubles root(Doubles x) {
  EACH(i, DOUBLES) x[i] = __builtin_sqrt(x[i]);
  return x;
}
static uint64_t laneBits(Ints mask) {
  uint64_t bits = 0;
  EACH(i, FLOATS) bits |= (mask[i] & 1u) << i;
  return bits;
}
#endif

/** A vector where a comparison holds, and zero elsewhere. */
#define WHERE(mask, x) ((__typeof__(x))((mask) & (__typeof__(mask))(x)))

INLINE size_t least(size_t a, size_t b) { return a < b ? a : b; }
INLINE void prefetch(const void *from, ptrdiff_t bytes) { __builtin_prefetch((void *)((uintptr_t)from + bytes)); }
INLINE Doubles splat(double x) { return x - (Doubles){0}; }
INLINE Doubles magnitude(Doubles x) { return (Doubles)((Longs)x & ~0ull >> 1); }

/** For positive numbers, ln(a / b) = octaves · ln 2 + 2 atanh(s), and this returns an s of at most 0.21. */
INLINE Doubles reduceRatio(Doubles a, Doubles b, Doubles *octaves) {
  const Longs exponent = ((Longs)a - (Longs)b + (1ull << 51)) & (~0ull << 52);
  *octaves = (Doubles)((exponent >> 52) ^ (Longs)splat(0x1p52 + 2048)) - (0x1p52 + 2048);
  const Doubles near = (Doubles)((Longs)b + exponent);
  return (a - near) / (a + near);
}

/** The series of 2 atanh(s). Six terms are exact to 1e-15 up to 1/16, and ten up to 0.21. */
INLINE void twiceAtanh(Doubles *restrict sums, const Doubles *s, size_t terms) {
  UNROLLED(i, STRIP) sums[i] = splat(2. / (2 * terms - 1));
  UNROLLED(k, terms - 1)
    UNROLLED(i, STRIP) sums[i] = sums[i] * (s[i] * s[i]) + 2. / (2 * (terms - k) - 3);
  UNROLLED(i, STRIP) sums[i] *= s[i];
}
