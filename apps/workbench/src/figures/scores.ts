/** How far a slider moves a factor, in normal scores of its stationary law. */
export const WIDEST_SCORE = 2;
