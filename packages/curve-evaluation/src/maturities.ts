// The maturities that readers look at first, in years.
const BENCHMARK_YEARS = [0.5, 2, 5, 10];

export function maturityLabel(years: number): string {
  if (years === 0) return "short-rate";
  return years < 1 ? `${Number((12 * years).toFixed(1))}-month` : `${Number(years.toFixed(2))}-year`;
}

function nearestColumn(maturities: readonly number[], years: number): number {
  const distances = maturities.map((each) => (each === years ? 0 : Math.abs(Math.log(each / years))));
  return distances.indexOf(Math.min(...distances));
}

/** The columns nearest to some maturities, each once. */
export function benchmarkColumns(maturities: readonly number[], wanted = BENCHMARK_YEARS): number[] {
  return [...new Set(wanted.map((years) => nearestColumn(maturities, years)))];
}
