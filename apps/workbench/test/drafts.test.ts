import { expect, it } from "vitest";
import { newDraft, recognised, withMethod } from "../src/draft.js";
import { withDropped } from "../src/dropped-files.js";

const file = (name, size = 1) => new File(["x".repeat(size)], name);

it.each([
  [["Open", "High", "Low", "Close", "Adj Close"], { method: "forecast", options: { prices: true } }],
  [["Return"], { method: "forecast", options: {} }],
  [["m3", "y10"], { method: "yields", options: {} }],
  [["ret", "size", "price"], { method: "sdf", options: {} }],
  [["AAPL", "MSFT"], undefined],
])("chooses a method for the columns %j", (columns, chosen) => {
  expect(recognised(columns)).toEqual(chosen);
});

it("carries settings only between methods that take the same data, and brings a method's own back", () => {
  const forecast = { ...newDraft(file("a.csv")), method: "forecast", options: { lags: 3, stress: "2008" } };
  const backtest = withMethod(forecast, "backtest");
  expect(backtest.options).toEqual({ lags: 3 });
  expect(withMethod({ ...backtest, options: {} }, "forecast", forecast).options).toEqual({ stress: "2008" });
  expect(withMethod({ ...forecast, options: { model: ["ewma"] } }, "sdf").options).toEqual({});
});

it("starts a form with the largest file, and loses none of the others", () => {
  const [small, large] = [file("small.csv"), file("large.csv", 9)];
  const { file: main, spares } = withDropped([small, large], undefined, true);
  expect([main.name, spares.map(({ name }) => name)]).toEqual(["large.csv", ["small.csv"]]);
});

it("puts a corrected further file where its earlier copy was, even from another screen", () => {
  const options = { join: { file: "other.csv", encoding: "latin1" } };
  const draft = { ...newDraft(file("a.csv")), method: "forecast", options, uploads: { join: file("other.csv") } };
  const corrected = file("other.csv", 2);
  const changed = withDropped([corrected], draft, false);
  expect(changed.uploads.join).toBe(corrected);
  expect(changed.options).toEqual(options);
  expect(withDropped([file("new.csv")], draft, false).options).toEqual({});
});
