// The table of the kernel for several series. It begins with that for one, whose constants it shares, and goes on with
// a record for each series and for each cell of the variance's upper triangle.
import { HIGHEST_DEGREE, MOST_EXTRA_TERMS, MOST_MEAN_LAGS, SLOTS } from "../slots";

/** Passes take three series at a time, so each list of weights is padded with zeros to a multiple of three. */
export const MOST_SERIES = 12;

/** A series' standardised value is this offset plus these weights times the raw values of the series from it on. */
export const OFFSET = 0;
export const WHITENING = 1;
/** Minus b0, and minus the series' row of each B. */
export const INTERCEPT = WHITENING + MOST_SERIES;
export const SLOPES = INTERCEPT + 1;
/** The series' first ARCH root times that of each series. */
export const ARCH_ROW = SLOPES + MOST_MEAN_LAGS * MOST_SERIES;
/** The series' row of each extra term's matrix, and minus its column. */
export const EXTRA_ROWS = ARCH_ROW + MOST_SERIES;
export const EXTRA_COLUMNS = EXTRA_ROWS + MOST_EXTRA_TERMS * MOST_SERIES;
export const POLYNOMIAL = EXTRA_COLUMNS + MOST_EXTRA_TERMS * MOST_SERIES;
export const DERIVATIVE = POLYNOMIAL + HIGHEST_DEGREE + 1;
export const SERIES_SLOTS = DERIVATIVE + HIGHEST_DEGREE;

/** These hold products of two parameters. */
export const CONSTANT = 0;
export const ARCH = 1;
export const GARCH = 2;
export const SECOND_GARCH = 3;
export const CELL_SLOTS = 4;

/** A slot whose sum is never read. */
export const UNUSED = 0;
export const FIRST_CELL = SLOTS;
export const FIRST_SERIES = FIRST_CELL + (CELL_SLOTS * MOST_SERIES * (MOST_SERIES + 1)) / 2;
/** The sum that belongs to the value in slot s is in slot SUMS + s. */
export const SUMS = FIRST_SERIES + MOST_SERIES * SERIES_SLOTS;

export const BLOCK_BYTES = 4096;
