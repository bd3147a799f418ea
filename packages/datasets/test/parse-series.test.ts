import { calendarOf } from "@eigenprice/core";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { parseSeries, type ReadOptions } from "../src/index.js";

function read(text: string, options?: ReadOptions) {
  const series = parseSeries(text, options);
  return { ...series, columns: series.columns.map((column) => [...column]) };
}

describe("parseSeries", () => {
  it("reads a byte-order mark, CRLF, quotes, months and newest-first rows", () => {
    expect(read('\uFEFF"date","a, ""b""", c\r\n2000-02, "2" ,-1e-2\r\n2000-01,1,.5\r\n\r\n')).toEqual({
      dates: ["2000-01-01", "2000-02-01"],
      periodsPerYear: 12,
      names: ['a, "b"', "c"],
      columns: [
        [1, 2],
        [0.5, -0.01],
      ],
    });
  });

  it("keeps the order asked for, even of numeric names, and ignores text in other columns", () => {
    const series = read("note,date,3,12\nx,2000-01,3,12\ny,2000-02,4,13", { columns: ["12", "3"] });
    expect(series.names).toEqual(["12", "3"]);
    expect(series.columns[0]).toEqual([12, 13]);
  });

  it.each(["y\n5\n7\n6", "n,y\n1,5\n2,7\n3,6\n", ",y\n0,5\n1,7\n2,6"])("reads undated rows: %j", (text) => {
    expect(read(text)).toEqual({ dates: null, periodsPerYear: null, names: ["y"], columns: [[5, 7, 6]] });
  });

  it("trims incomplete ends and leaves gaps inside as NaN", () => {
    const series = read("date,a,b\n2000-01,,1\n2000-02,2,2\n2000-03,,3\n2000-04,4,4\n2000-05,5,");
    expect(series.dates).toEqual(["2000-02-01", "2000-03-01", "2000-04-01"]);
    expect(series.columns[0]).toEqual([2, NaN, 4]);
    expect(read("y\n5\n\n6\n").columns).toEqual([[5, NaN, 6]]);
  });

  it.each([
    [{ from: "2000", to: "2000" }, [2, 3, 4]],
    [{ to: "2000-01" }, [1, 2, 3]],
    [{ from: "2000-01-31", to: "2000-12-31" }, [3, 4]],
  ])("includes both ends of %j", (range, values) => {
    const text = "date,y\n1999-12-31,1\n2000-01-01,2\n2000-01-31,3\n2000-12-31,4\n2001-01-01,5";
    expect(read(text, range).columns).toEqual([values]);
  });

  const quarter = { dates: ["2000-01-01", "2000-02-01", "2000-03-01"], columns: [[1.5, NaN, 2.5]] };
  it.each([
    [
      "metadata around the header",
      '"";KEY\n"";A long title\nEinheit;Prozent\nStand vom;06.06.2025 11:54:33\n2000-01;1,5\n2000-02;.\n2000-03;2,5',
      "KEY",
    ],
    [
      "an export note and units",
      "Exported,2024-05-01\n\nTarih,y\n,%\n2000-01,1.5\n2000-02,-999\n2000-03,2.5\nAverage,2",
      "y",
    ],
    ["a header of three rows", "Price,Close\nTicker,^X\nDate,\n2000-01,1.5\n2000-02,null\n2000-03,2.5", "Close"],
    [
      "prose and an annual table",
      "Made from the 202011 data, by month.\n\n        y\n200001   1.5\n200002 -99.99\n200003   2.5\n\nAnnual\n        y\n  2000   4.0\n  2001   4.0\n\nCopyright 2020",
      "y",
    ],
    ["a Markdown table", "| date | y |\n|---|--:|\n| 2000-01 | 1.5 |\n| 2000-02 | |\n| 2000-03 | 2.5 |", "y"],
    ["an index and a repeated header", ",date,y\n0,2000-01,1.5\n1,2000-02,\n,date,y\n2,2000-03,2.5", "y"],
    ["a name on two lines", 'date,"yield\nin %"\n2000-01,1.5\n2000-02,#N/A\n2000-03,2.5', "yield in %"],
    ["SDMX", "KEY,TIME_PERIOD,OBS_VALUE,DECIMALS\nK,2000-01,1.5,6\nK,2000-02,,6\nK,2000-03,2.5,6", "OBS_VALUE"],
  ])("reads %s", (_, text, name) => {
    expect(read(text)).toMatchObject({ ...quarter, names: [name] });
  });

  it("places blanks and spaced names in aligned text by position", () => {
    const text =
      "Date         1 Mo Adj Close\n31 Jan 2000   1.5     100.5\n29 Feb 2000           101.5\n31 Mar 2000   2.5     102.5";
    expect(read(text)).toMatchObject({
      names: ["1 Mo", "Adj Close"],
      columns: [quarter.columns[0], [100.5, 101.5, 102.5]],
    });
  });

  it("keeps an id of two words whole in aligned text", () => {
    const text =
      "   date     id  ret\n2000-01  BRK B  1.5\n2000-01 NESTLE  2.5\n2000-02  BRK B     \n2000-02 NESTLE  3.5";
    expect(read(text, { trim: false })).toMatchObject({
      names: ["BRK B", "NESTLE"],
      columns: [
        [1.5, NaN],
        [2.5, 3.5],
      ],
    });
  });

  it("fills rows that all leave out their empty last cells", () => {
    expect(read("date,a,b\n2000-01,1\n2000-02,2\n2000-03,3,4", { trim: false }).columns[1]).toEqual([NaN, NaN, 4]);
  });

  it("reads dates that run across the header", () => {
    const series = read("series,2000,2001,2002,2003,2004\ngdp,1,2,3,4,5\ncpi,6,7,8,9,10");
    expect(series).toMatchObject({
      names: ["gdp", "cpi"],
      periodsPerYear: 1,
      columns: [
        [1, 2, 3, 4, 5],
        [6, 7, 8, 9, 10],
      ],
    });
  });

  it("makes a column of each id in a long table", () => {
    const text = "Date,Ticker,Close\n2000-01,B,3\n2000-01,A,1\n2000-02,A,2\n2000-02,B,4";
    expect(read(text)).toMatchObject({
      names: ["A", "B"],
      columns: [
        [1, 2],
        [3, 4],
      ],
    });
    expect(read(text, { columns: ["b"] }).columns).toEqual([[3, 4]]);
  });

  it("lets a later cell, another column or an option settle 1,234", () => {
    expect(read("date\ta\n2000-01\t1,234\n2000-02\t1,234.5").columns).toEqual([[1234, 1234.5]]);
    expect(read("date;a;b\n2000-01;1.234;0,5").columns).toEqual([[1234], [0.5]]);
    expect(read("date\ta\n2000-01\t1,234", { decimal: "comma" }).columns).toEqual([[1.234]]);
    expect(read("y\n1,5\n2,25\n3").columns).toEqual([[1.5, 2.25, 3]]);
  });

  it("takes the order and the century of short dates from options", () => {
    expect(read("d,a\n02/01/03,1", { dateOrder: "dmy", century: 1900 }).dates).toEqual(["1903-01-02"]);
  });

  it("follows two-digit years through a whole century", () => {
    const { dates } = read(
      ["date,a", ...Array.from({ length: 100 }, (_, i) => `Dec-${String(1920 + i).slice(2)},1`)].join("\n"),
    );
    expect([dates?.[0], dates?.at(-1)]).toEqual(["1920-12-01", "2019-12-01"]);
  });

  it("drops a daily file's empty rows, and shows a long run of them as a gap", () => {
    const days = Array.from({ length: 60 }, (_, i) => new Date(Date.UTC(2020, 0, 1 + i)));
    const isShut = (day: Date, i: number) => day.getUTCDay() % 6 === 0 || (i > 20 && i < 35);
    const series = parseSeries(
      ["date,a", ...days.map((day, i) => `${day.toJSON()},${isShut(day, i) ? "." : i}`)].join("\n"),
    );
    expect(calendarOf(series.dates ?? [])).toMatchObject({ periodsPerYear: 252, gaps: [["2020-01-21", "2020-02-05"]] });
  });

  it("applies a row of FRED-MD's codes, using the rows before the range", () => {
    const text = "sasdate,a,b\nTransform:,2,1\n1/1/1999,1,5\n2/1/1999,3,6\n3/1/1999,7,7\n,,";
    expect(read(text, { stationary: true, from: "1999-02", dateOrder: "mdy" }).columns).toEqual([
      [2, 4],
      [6, 7],
    ]);
  });

  it("reads back every bit of a number", () => {
    const value = fc.double({ noNaN: true, noDefaultInfinity: true }).map((x) => x + 0);
    const property = fc.property(fc.array(value, { minLength: 1 }), (values) => {
      expect(read(`y\n${values.join("\n")}`).columns).toEqual([values]);
    });
    fc.assert(property, { seed: 1 });
  });

  it.each<[string, string, string, ReadOptions?]>([
    ["no-rows", "", "no rows"],
    ["no-rows", "date,y\n", "no rows"],
    ["no-header", "2000-01,1\n2000-02,2", "2000-01,1"],
    ["no-header", "1.5\n2.5", "1.5"],
    ["no-columns", "date\n2000-01", "no columns"],
    ["ragged-row", "date,a\n2000-01,1,234.5", "Row 2"],
    ["stray-quote", 'date,a\n2000-01,"1\n2000-02,2', "Row 2"],
    ["not-a-number", "date,a\n2000-02,1\n\n2000-01,about 3.1", 'Row 4 of the text has "about 3.1" in column "a"'],
    ["not-a-number", "a\n1.5\n0x10\n2", "0x10"],
    ["not-a-number", "a\n1.5\n1e999\n2", "1e999"],
    ["invalid-date", "date,a\n2001-02-28,1\n2001-02-29,2", "Row 3"],
    ["invalid-date", "date,a\n2001-01,1\n,2", "Row 3"],
    ["duplicate-date", "date,a\n2000-01,1\n2000-02,2\n2000-01-01,3", "Rows 2 and 4"],
    ["several-date-columns", "start,end,a\n2000-01,2000-02,1", '"end"'],
    ["unknown-column", "date,a\n2000-01,1", '"b"', { columns: ["b"] }],
    ["duplicate-column", "date,a\n2000-01,1", "twice", { columns: ["a", "a"] }],
    ["empty-range", "date,a\n2000-01,1", "from 2001", { from: "2001" }],
    ["no-dates", "a\n1\n5", "up to 2001", { to: "2001" }],
    ["not-a-number", 'date,a\n2000-01,"1"2', "Row 2"],
    ["not-a-number", "date,a\n2000-01,1.5\n2000-02,inf\n2000-03,2.5", "inf"],
    ["not-a-number", "date,a\n2000-01,1.5\n2000-02,2.5¹", "Row 3"],
    ["gap", "t,a\n1,1\n2,5\n4,2", "Row 4"],
    ["unnamed-column", "date,a,\n2000-01,1,2", "no name"],
    ["unknown-column", "date,a,a\n2000-01,1,2", '"a"', { columns: ["a"] }],
    ["no-values", "date,a,b\n2000-01,1,", '"b"', { columns: ["a", "b"] }],
    ["ambiguous-date", "when,a\n02/01/2000,1\n01/01/2000,2", "2000-01-02 or 2000-02-01"],
    ["ambiguous-number", 'date,a\n2000-01,"1,234"\n2000-02,"1,250"', "1.234 or 1234"],
    ["ambiguous-number", "date;a\n2000-01;1.234\n2000-02;1.250", "1.234 or 1234"],
    ["ambiguous-number", "date;a\n2000-01;987\n2000-02;1,250", "1.250 or 1250"],
    ["mixed-marks", "date;a\n2000-01;1,5\n2000-02;1.5", "Row 3"],
    ["mixed-percent", "date,a\n2000-01,5.1%\n2000-02,0.052", "Row 3"],
    ["invalid-date", "date,a\n13/01/2000,1\n01/14/2000,2", "Row"],
    ["invalid-date", "date,a\n2000-1x,1\n2000-02,2\n2000-03,2", "Row 2"],
    ["invalid-date", "date,a\n2000-01,1\nsoon,2\n2000-03,2", "Row 3"],
    ["invalid-date", "date,a\n2000-01,1\n2000-02,2\n2000-0x,2", "Row 4"],
    ["invalid-date", "date,a\n200001,1\n200013,2", "Row 3"],
    ["invalid-date", "week,a\nW1,1\nW2,2", "W1"],
    [
      "duplicate-date",
      "date,a,note\n2000-01,1,x1\n2000-02,2,final\n2000-02,3,revised\n2000-03,1,final",
      "Rows 3 and 4",
    ],
    ["duplicate-row", "date,id,a\n2000-01,A,1\n2000-01,B,2\n2000-01,A,3", '"A" at 2000-01-01'],
    ["similar-ids", "date,id,a\n2000-01,AB,1\n2000-01,C,2\n2000-02,ab,3", '"ab"'],
    ["several-tables", "One\n,a\n200001,1\n200002,2\n\nTwo\n,a\n200001,3\n200002,4", "2 tables"],
    ["ragged-row", "date a b\n2000-01 1.25 2\n2000-02 3\n2000-03 1 2", "Row 3"],
    ["ragged-row", "date,a,b\n2000-01,1.5,2.5\n2000-02,1.5,2.5\n2000-03,1.", "Row 4"],
    ["invalid-date", "date,a\n2000-01,1\n2000-02,2\nMarch,3", "Row 4"],
    ["invalid-date", "date,a\n480,1\n481,2\n483,2", "480"],
    ["invalid-option", "date,a\n2000-01,1", "2000-13", { from: "2000-13" }],
  ])("refuses with %s: %j", (code, text, mention, options) => {
    const refusal = { name: "InputError", code, message: expect.stringContaining(mention) };
    expect(() => parseSeries(text, options)).toThrow(expect.objectContaining(refusal));
  });
});
