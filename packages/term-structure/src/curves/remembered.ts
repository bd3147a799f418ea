// Well above the dates of any one figure or instrument, and a bound on memory where a program asks for ever new ones.
const MOST_REMEMBERED = 2000;

/** The same function of time, computed once for each time. */
export function remembered<Result>(compute: (years: number) => Result): (years: number) => Result {
  const known = new Map<number, Result>();
  return (years) => {
    if (known.size > MOST_REMEMBERED) known.clear();
    if (!known.has(years)) known.set(years, compute(years));
    return known.get(years) as Result;
  };
}
