import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { describe, expect, it } from "vitest";
import writeWorkbook from "write-excel-file/node";
import { decodeSeries, parseSeries } from "../src/index.js";

const table = (header: string, count: number, row: (i: number) => unknown) =>
  [header, ...Array.from({ length: count }, (_, i) => row(i))].join("\n");
const refusal = (code: string) => expect.objectContaining({ name: "InputError", code });
const weekday = (i: number) => new Date(Date.UTC(2020, 0, 6 + i + 2 * Math.floor(i / 5)));
const iso = (i: number) => weekday(i).toJSON().slice(0, 10);
const weekdays = Array.from({ length: 20 }, (_, i) => iso(i));

describe("counts of days", () => {
  const counted = (origin: string) => table("date,r", 20, (i) => `${(+weekday(i) - Date.parse(origin)) / 864e5},1`);

  it.each([
    ["stata", "1960-01-01"],
    ["sas", "1960-01-01"],
    ["r", "1970-01-01"],
    ["excel-1904", "1904-01-01"],
  ] as const)("asks before dating %s's", (dateOrigin, origin) => {
    expect(() => parseSeries(counted(origin))).toThrow(refusal("ambiguous-date"));
    expect(parseSeries(counted(origin), { dateOrigin }).dates).toEqual(weekdays);
  });

  it("takes those that can only be Excel's", () => {
    expect(parseSeries(counted("1899-12-30")).dates).toEqual(weekdays);
    expect(parseSeries("date,r\n18994,1\n19025,2\n19054,3").dates?.[0]).toBe("1952-01-01");
  });

  it.each([1, 1001, 1501, 40000])("leaves an index from %i undated", (first) => {
    expect(parseSeries(table(",r", 50, (i) => `${first + i},0.5`))).toMatchObject({ dates: null, names: ["r"] });
  });
});

describe("percent signs", () => {
  it("asks for the unit beside a series that may be in decimals", () => {
    const text = "date,a,b\n2000-01,5.2%,0.031";
    expect(() => parseSeries(text)).toThrow(refusal("ambiguous-percent"));
    expect(parseSeries(text, { percentAs: "decimal" }).columns.map(([x]) => x)).toEqual([0.052, 0.031]);
    expect(parseSeries(text, { percentAs: "percent" }).columns.map(([x]) => x)).toEqual([5.2, 0.031]);
    expect(parseSeries(text, { columns: ["a"] }).columns[0][0]).toBe(5.2);
  });

  it("reads a quote site's prices and changes, without the abbreviated volumes", () => {
    const text = 'Date,Price,Vol.,Change %\n01/14/2020,"4,701.83",1.2M,-0.28%\n01/13/2020,"4,715.03",980.5K,0.1%';
    expect(parseSeries(text).names).toEqual(["Price", "Change %"]);
  });

  it("refuses a workbook's typed 5.2% below a stored 0.051", async () => {
    const rows = [
      ["date", "a"],
      ["2000-01", 0.051],
      ["2000-02", "5.2%"],
    ];
    await expect(decodeSeries(await writeWorkbook(rows).toBuffer())).rejects.toThrow(refusal("mixed-percent"));
  });
});

it("never gives a series the dates of the one beside it", () => {
  const text = (second: string, shift: number) =>
    table(`Date,SPX,${second},HSI`, 1200, (i) => `${iso(i)},1,${iso(i < 1100 ? i : i + shift)},2`);
  expect(parseSeries(text("Date", 0)).names).toEqual(["SPX", "HSI"]);
  for (const name of ["Date", "Date.1"])
    expect(() => parseSeries(text(name, 1))).toThrow(refusal("several-date-columns"));
  expect(parseSeries(text("Date.1", 1), { date: "Date" }).names).toEqual(["SPX"]);
  const second = parseSeries(text("Date.1", 1), { date: "Date.1" });
  expect([second.names, second.dates?.at(-1)]).toEqual([["HSI"], iso(1200)]);
});

it.each<[string, (i: number) => string, number]>([
  ["Year,Q", (i) => `${2000 + (i >> 2)},${(i % 4) + 1}`, 4],
  ["Year,Period", (i) => `${2000 + Math.floor(i / 12)},M${(i % 12) + 1}`, 12],
  ["yy,mm", (i) => `${90 + Math.floor(i / 12)},${(i % 12) + 1}`, 12],
  ["y,m,d", (i) => iso(i).replaceAll("-", ","), 252],
  ["Year,Month,Date", (i) => iso(i).replaceAll("-", ","), 252],
  ["Date", (i) => weekday(i).toUTCString().slice(0, 16).replace(",", ""), 252],
])("dates rows by %s", (header, date, periodsPerYear) => {
  expect(parseSeries(table(`${header},a`, 24, (i) => `${date(i)},0.5`))).toMatchObject({
    periodsPerYear,
    names: ["a"],
  });
});

it.each([
  table('"a" "b"', 20, (i) => `"${iso(i)}" 1.5 2.5`),
  table('"date" "a" "b"', 20, (i) => `"${i + 1}" ${iso(i)} 1.5 2.5`),
  table("date\ta\tb", 20, (i) => `${i + 1}\t${iso(i)}\t1.5\t2.5`),
])("reads R's tables, whose row names have no header (%#)", (text) => {
  const { dates, names, columns } = parseSeries(text);
  expect([dates, names, columns.map(([x]) => x)]).toEqual([weekdays, ["a", "b"], [1.5, 2.5]]);
});

it("takes CRSP's codes as missing only among decimal returns", () => {
  const read = (last: number) => [...parseSeries(`date,RET\n200001,0.1\n200002,-66.0\n200003,${last}`).columns[0]];
  expect([read(-0.2), read(-20)]).toEqual([
    [0.1, NaN, -0.2],
    [0.1, -66, -20],
  ]);
});

it("doubts 13.207 beside German dates", () => {
  expect(() => parseSeries("Datum\tDAX\n13.01.2020\t13.207\n14.01.2020\t13.214")).toThrow(refusal("ambiguous-number"));
});

it("reads long lines in which every cell is quoted", () => {
  for (const first of ["2000-01", "2000-01-01", "2000M1"]) {
    const line = (key: string, cell: (i: number) => string) =>
      [key, ...Array.from({ length: 900 }, (_, i) => cell(i))].map((text) => `"${text}"`).join();
    expect(parseSeries(`${line("date", (i) => `s${i}`)}\n${line(first, () => "0.5")}`).names).toHaveLength(900);
  }
});

it("refuses a workbook with a stray value in its far corner, and rows of too many cells", async () => {
  const files = unzipSync(
    await writeWorkbook([
      ["date", "a"],
      ["2000-01", 1],
    ]).toBuffer(),
  );
  const stray = '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row></sheetData>';
  const sheet = "xl/worksheets/sheet1.xml";
  files[sheet] = strToU8(strFromU8(files[sheet]).replace("</sheetData>", stray));
  await expect(decodeSeries(zipSync(files))).rejects.toThrow(refusal("file-too-large"));
  expect(() => parseSeries(`date${",a".repeat(6e5)}\n2000-01,1`)).toThrow(refusal("file-too-large"));
});
