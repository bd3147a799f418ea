// The table at the start of the kernel's memory, shared by the kernel and its caller. Each slot is a pair of equal
// doubles, or of partial sums. Constants are here too, because V8 rebuilds a literal vector at every use.

export const ONE = 0;
export const HALF = 1;
export const ROOT_HALF = 2;
export const LOG_TWO = 3;
export const TWO_TO_52 = 4;
export const MINUS_LOG2_E = 5;
/** 2^52 + 1023: adding it rounds to an integer and leaves that integer's exponent field in the low bits. */
export const EXPONENT_SHIFT = 6;
export const LARGEST_EXPONENT = 7;
export const SIGN_BIT = 8;
export const SERIES_TERMS = 10;
/** 2 / (2k + 1): the series of a logarithm in (m − 1) / (m + 1). */
export const LOG_SERIES = 9;
/** (ln 2 / 4)^k / k!: the series of 2^(x / 4). */
export const POWER_SERIES = LOG_SERIES + SERIES_TERMS;

export const CENTRE = POWER_SERIES + SERIES_TERMS;
export const INVERSE_SCALE = CENTRE + 1;
export const THRESHOLD = CENTRE + 2;
export const INVERSE_THRESHOLD = CENTRE + 3;
export const NORMAL_WEIGHT = CENTRE + 4;
export const INTERCEPT = CENTRE + 5;
/** These five hold squared parameters. */
export const CONSTANT = CENTRE + 6;
export const ARCH = CENTRE + 7;
export const LEVEL = CENTRE + 8;
export const GARCH = CENTRE + 9;
export const SECOND_GARCH = CENTRE + 10;

export const HIGHEST_DEGREE = 8;
/** G, and twice its derivative, in powers of z. */
export const POLYNOMIAL = SECOND_GARCH + 1;
export const DERIVATIVE = POLYNOMIAL + HIGHEST_DEGREE + 1;
export const MOST_MEAN_LAGS = 16;
export const SLOPES = DERIVATIVE + HIGHEST_DEGREE;
/** Variance terms besides the first ARCH and level lags. Each adds max(floor, root · source)². */
export const MOST_EXTRA_TERMS = 16;
export const EXTRA_ROOTS = SLOPES + MOST_MEAN_LAGS;
export const EXTRA_FLOORS = EXTRA_ROOTS + MOST_EXTRA_TERMS;
export const EXTRA_LAGS = EXTRA_FLOORS + MOST_EXTRA_TERMS;
export const EXTRA_IS_LEVEL = EXTRA_LAGS + MOST_EXTRA_TERMS;

/** The sum that yields the score of the parameter in slot s is in slot SUMS + s. */
export const SUMS = EXTRA_IS_LEVEL + MOST_EXTRA_TERMS;
export const SLOTS = 2 * SUMS;

/** Six arrays of one block each follow the table. */
export const BLOCK_BYTES = 2048;
export const SCRATCH = 64 * ((SLOTS + 3) >> 2);
export const RESERVED_BYTES = SCRATCH + 6 * BLOCK_BYTES;
