/**
 * Holm's (1979) adjusted p-values. Rejecting those below 5% rejects any true hypothesis at most 5% of the time, however
 * the tests depend on one another. A NaN is no test, and stays NaN.
 */
export function holm(pValues: readonly number[]): number[] {
  const tested = [...pValues.keys()].filter((i) => !Number.isNaN(pValues[i])).sort((a, b) => pValues[a] - pValues[b]);
  const adjusted = [...pValues];
  let floor = 0;
  tested.forEach((i, rank) => {
    floor = Math.max(floor, Math.min(1, (tested.length - rank) * pValues[i]));
    adjusted[i] = floor;
  });
  return adjusted;
}
