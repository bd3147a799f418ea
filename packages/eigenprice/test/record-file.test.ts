import { expect, it } from "vitest";
import { isRecordText, parseRecord } from "../src/methods/tail/record-file.js";

const HEADER = "origin,date,tau,quantile,actual,shortfall,model,series,horizon,breach,subject,settings,recent,weights";
const row = (origin, date) => `${origin},${date},0.01,-2.5,-3,,quantile,'=x,1,1,s1-1,m1,[1 2],`;
const written = `${HEADER}\n${row("2024-03-04", "2024-03-05")}\n`;
const [entry] = parseRecord(written, 1.4);

it("reads what it wrote", () => {
  expect(entry).toMatchObject({ origin: "2024-03-04", quantile: -2.5, shortfall: NaN, series: "=x" });
});

it.each([
  ["3/4/2024", "3/5/2024"],
  ["04/03/2024", "05/03/2024"],
  ["3/4/24", "3/5/24"],
  ["04-Mar-24", "05-Mar-24"],
])("reads a spreadsheet's date %s", (origin, date) => {
  expect(parseRecord(`${HEADER}\r\n${row(origin, date)}\r\n`, 1.4)).toEqual([entry]);
});

it("reads semicolons and decimal commas, and keeps a user's notes", () => {
  const local = (text) => text.replaceAll(",", ";").replaceAll(".", ",").replaceAll("/", ".");
  const text = `\uFEFF${local(HEADER)};note\r\n${local(row("04/03/2024", "05/03/2024"))};"rates; oil";ok\r\n;;;\r\n`;
  const added = new Map([
    ["note", "rates; oil"],
    ["column 16", "ok"],
  ]);
  expect([isRecordText(text), parseRecord(text, 1.4)]).toEqual([true, [{ ...entry, added }]]);
});

it("tells a damaged record from another file", () => {
  expect(isRecordText("origin,date,tau,quantile,actual\n")).toBe(false);
  expect(() => parseRecord(written.replace("tau", "level"), 1)).toThrow(/lost its column "tau"/);
  expect(() => parseRecord(written.replace("-2.5", "#VALUE!"), 1)).toThrow(/line 2/);
  expect(() => parseRecord(written.replace("2024-03-05", "soon"), 1)).toThrow(/"soon"/);
});

it("refuses a row that was pasted twice, and knows a record under a title", () => {
  expect(() => parseRecord(written + row("2024-03-04", "2024-03-05"), 1)).toThrow(/lines 2 and 3/);
  expect(isRecordText(`Desk A\n\n${written}`)).toBe(true);
  expect(() => parseRecord(`Desk A\n\n${written}`, 1)).toThrow(/line 1 stands above/);
});
