/** The probability beyond a level's quantile, in the nearer tail. */
export const tailShare = (tau: number): number => (tau > 0.5 ? 1 - tau : tau);

/** The direction in which a level's tail lies. */
export const tailSign = (tau: number): number => (tau > 0.5 ? 1 : -1);
