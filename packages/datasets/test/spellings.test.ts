import fc from "fast-check";
import { expect, it } from "vitest";
import { decodePanel, decodeSeries } from "../src/index.js";

const two = (value: number) => String(value).padStart(2, "0");
const monthName = (locale: string, month: "short" | "long") => {
  const format = new Intl.DateTimeFormat(locale, { month, timeZone: "UTC" });
  return (m: number) => format.format(Date.UTC(2000, m - 1));
};
const [english, german] = [monthName("en", "short"), monthName("de", "long")];

type Spell = (y: number, m: number, d: number) => string | string[];
const serial: Spell = (y, m, d) => String((Date.UTC(y, m - 1, d) - Date.UTC(1899, 11, 30)) / 864e5);
// Early serial numbers could be Stata's.
const originOf = (spell: Spell, [first]: Date[]) =>
  spell === serial && first.getUTCFullYear() < 1990 ? { dateOrigin: "excel" as const } : {};
const daily: Spell[] = [
  (y, m, d) => `${y}-${two(m)}-${two(d)}`,
  (y, m, d) => `${y}/${m}/${d}`,
  (y, m, d) => `${y}${two(m)}${two(d)}`,
  (y, m, d) => `${y}-${two(m)}-${two(d)} 00:00:00-05:00`,
  (y, m, d) => `${m}/${d}/${y}`,
  (y, m, d) => `${two(d)}/${two(m)}/${y}`,
  (y, m, d) => `${two(d)}.${two(m)}.${y}`,
  (y, m, d) => `${m}/${d}/${two(y % 100)}`,
  (y, m, d) => `${d}-${english(m)}-${two(y % 100)}`,
  (y, m, d) => `${two(d)}${english(m).toUpperCase()}${y}`,
  (y, m, d) => `${english(m)} ${d}, ${y}`,
  (y, m, d) => `${d}. ${german(m)} ${y}`,
  serial,
  (y, m, d) => [y, m, d].map(String),
];
const monthly: Spell[] = [
  ...daily,
  (y, m) => `${y}-${two(m)}`,
  (y, m) => `${y}${two(m)}`,
  (y, m) => `${y}M${two(m)}`,
  (y, m) => `${y}m${m}`,
  (y, m) => `${y}-${m}`,
  (y, m) => `${two(m)}/${y}`,
  (y, m) => `${english(m)} ${y}`,
  (y, m) => `${english(m)}-${two(y % 100)}`,
  (y, m) => String(Number(`${y}.${two(m)}`)),
  (y, m) => (y + (m - 1) / 12).toFixed(3),
  (y, m) => [String(y), english(m)],
];
const quarterly: Spell[] = [
  ...monthly,
  (y, m) => `${y}Q${(m + 2) / 3}`,
  (y, m) => `${y}:${(m + 2) / 3}`,
  (y, m) => `${y}.${(m + 2) / 3}`,
  (y, m) => `Q${(m + 2) / 3} ${y}`,
  (y, m) => `${y}${(m + 2) / 3}`,
];

const calendar = fc
  .record({
    year: fc.integer({ min: 1955, max: 2005 }),
    count: fc.integer({ min: 26, max: 50 }),
    months: fc.constantFrom(0, 1, 3),
  })
  .chain(({ year, count, months }) => {
    const days = Array.from(
      { length: count },
      (_, i) => new Date(months ? Date.UTC(year, i * months) : Date.UTC(year, 11, 10 + i)),
    );
    const spell = fc.constantFrom(...[daily, monthly, [], quarterly][months]);
    return fc.record({ days: fc.constant(days), spell });
  });

const style = fc.record({
  delimiter: fc.constantFrom(",", ";", "\t", "|", "aligned"),
  marks: fc.constantFrom([".", ""], [".", ","], [".", "'"], [",", ""], [",", "."], [",", "\u00A0"]),
  negative: fc.constantFrom("-#", "−#", "(#)", "#-"),
  suffix: fc.constantFrom("", "%"),
  missing: fc.constantFrom("", ".", "NA", "null", "#N/A", "-999", "-99.99"),
  lineEnd: fc.constantFrom("\n", "\r\n", "\r"),
  dateName: fc.constantFrom("date", "DATE", "Datum", "Fecha"),
  above: fc.constantFrom([], ["Yields, as of 2024", ""], ["\uFEFFSource: a bank", "Made on 2024-05-01"]),
  footer: fc.constantFrom([], ["", "Copyright 2024, a bank"]),
  quoteAll: fc.boolean(),
  newestFirst: fc.boolean(),
  emptyRow: fc.boolean(),
});
type Style = typeof style extends fc.Arbitrary<infer T> ? T : never;

function spellNumber(value: number, { marks: [decimal, group], negative, suffix, missing, delimiter }: Style): string {
  if (Number.isNaN(value))
    return missing === "" && delimiter === "aligned" ? "NA" : missing.replace(/(?<=9)\./, decimal);
  const [whole, fraction] = Math.abs(value).toFixed(2).split(".");
  const digits = whole.replace(/\B(?=(\d{3})+$)/g, group) + decimal + fraction + suffix;
  return value < 0 ? negative.replace("#", digits) : digits;
}

function save(header: string[], rows: string[][], how: Style): Uint8Array {
  const aligned = how.delimiter === "aligned";
  const cell = (text: string) =>
    aligned ? text.padStart(28) : how.quoteAll || text.includes(how.delimiter) ? `"${text}"` : text;
  const lines = [header, ...(how.newestFirst ? rows.toReversed() : rows)].map((row) =>
    row.map(cell).join(aligned ? "" : how.delimiter),
  );
  return new TextEncoder().encode(
    [...how.above, ...(how.emptyRow ? lines.toSpliced(5, 0, "") : lines), ...how.footer].join(how.lineEnd),
  );
}

const hundredths = fc.integer({ min: -9000, max: 2e8 }).map((value) => value / 100);
const values = fc.array(fc.oneof({ arbitrary: hundredths, weight: 9 }, { arbitrary: fc.constant(NaN), weight: 1 }), {
  minLength: 300,
  maxLength: 300,
});

function spellDates(days: Date[], spell: Spell, { dateName }: Style) {
  const cells = days.map((day) => [spell(day.getUTCFullYear(), day.getUTCMonth() + 1, day.getUTCDate())].flat());
  const names = cells[0].length === 1 ? [dateName] : ["Year", "Month", "Day"].slice(0, cells[0].length);
  return { cells, names, iso: days.map((day) => day.toJSON().slice(0, 10)) };
}

it("reads a wide table back from every spelling", async () => {
  const property = fc.asyncProperty(calendar, style, values, async ({ days, spell }, how, numbers) => {
    const { cells, names, iso } = spellDates(days, spell, how);
    const columns = [0, 100].map((start) => numbers.slice(start, start + days.length));
    const rows = cells.map((date, row) => [...date, ...columns.map((column) => spellNumber(column[row], how))]);
    const series = await decodeSeries(save([...names, "m6", "y10"], rows, how), {
      trim: false,
      ...originOf(spell, days),
    });
    expect(series).toMatchObject({
      dates: iso,
      names: ["m6", "y10"],
      columns: columns.map((column) => Float64Array.from(column)),
    });
  });
  await fc.assert(property, { seed: 1, numRuns: 300, endOnFailure: true });
}, 60_000);

it("reads a long table back from every spelling", async () => {
  const units = fc.constantFrom(["007", "12", "9"], ["AAPL", "B", "NA"], ["10001", "10002", "93436"]);
  const idName = fc.constantFrom("id", "PERMNO", "Wertpapier");
  const property = fc.asyncProperty(
    calendar,
    style,
    values,
    units,
    idName,
    async ({ days, spell }, how, numbers, ids, id) => {
      const { cells, names, iso } = spellDates(days, spell, how);
      const rows = cells.flatMap((date, t) =>
        ids.map((unit, i) => [...date, unit, ...[0, 150].map((start) => spellNumber(numbers[start + 3 * t + i], how))]),
      );
      const panel = await decodePanel(save([...names, id, "ret", "size"], rows, how), originOf(spell, days));
      expect(panel).toMatchObject({ dates: iso, ids, names: ["ret", "size"] });
      expect([...panel.columns[1]]).toEqual(numbers.slice(150, 150 + rows.length).map(Math.fround));
    },
  );
  await fc.assert(property, { seed: 2, numRuns: 150, endOnFailure: true });
}, 60_000);
