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
    ["not-comma-separated", "date;y\n2000-01;1,5", "Row 1"],
    ["ragged-row", "date,a,b\n2000-01,1\n2000-02,2,3", "Row 2"],
    ["ragged-row", "date,a,b\n2000-01,1,2\n2000-02", "Row 3"],
    ["ragged-row", "date,a\n2000-01,1,234.5", "Row 2"],
    ["stray-quote", 'date,a\n2000-01,"1"2', "Row 2"],
    ["stray-quote", 'date,a\n2000-01,"1\n2000-02,2', "Row 2"],
    ["not-a-number", "date,a\n2000-02,1\n\n2000-01,n/a", 'Row 4 of the text has "n/a" in column "a"'],
    ["not-a-number", "a\n0x10", "0x10"],
    ["not-a-number", "a\n1e999", "1e999"],
    ["invalid-date", "date,a\n2001-02-28,1\n2001-02-29,2", "Row 3"],
    ["invalid-date", "date,a\n2001-01,1\n,2", "Row 3"],
    ["invalid-date", "when,a\n02/01/2000,1\n01/01/2000,2", "02/01/2000", { columns: ["a"] }],
    ["invalid-date", "ym,a\n200001,1\n200002,2", "200001"],
    ["invalid-date", "t,a\n1,1\n2,5\n4,2", "Row 4"],
    ["duplicate-date", "date,a\n2000-01,1\n2000-02,2\n2000-01-01,3", "Rows 2 and 4"],
    ["several-date-columns", "start,end,a\n2000-01,2000-02,1", '"end"'],
    ["unknown-column", "date,a\n2000-01,1", '"b"', { columns: ["b"] }],
    ["unnamed-column", "date,a,\n2000-01,1,", "no name"],
    ["duplicate-column", "date,a,a\n2000-01,1,2", '"a"'],
    ["duplicate-column", "date,a\n2000-01,1", "twice", { columns: ["a", "a"] }],
    ["no-values", "date,a,b\n2000-01,1,", '"b"'],
    ["empty-range", "date,a\n2000-01,1", "from 2001", { from: "2001" }],
    ["no-dates", "a\n1\n5", "up to 2001", { to: "2001" }],
    ["invalid-option", "date,a\n2000-01,1", "2000-13", { from: "2000-13" }],
  ])("refuses with %s: %j", (code, text, mention, options) => {
    const refusal = { name: "InputError", code, message: expect.stringContaining(mention) };
    expect(() => parseSeries(text, options)).toThrow(expect.objectContaining(refusal));
  });
});
