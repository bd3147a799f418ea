import { createSeries, dataNote } from "@eigenprice/core";
import { noted, notesOf } from "@eigenprice/core/internal";
import { randomStream } from "@eigenprice/numerics";
import { describe, expect, it } from "vitest";
import { checkInfluence } from "../src/compare/influence.js";
import { panelOfReturns, prepare } from "../src/index.js";
import { prepareNew } from "../src/prepare/new-months.js";

const MONTHS = 96;
const random = randomStream("data-checks");
const dateOf = (t, early = 0) => new Date(Date.UTC(1995, t + 1, -early)).toJSON().slice(0, 10);
const range = (count) => [...Array(count).keys()];
const market = range(MONTHS).map(() => 0.04 * random.normal());
const rate = range(MONTHS).map((t) => 0.0012 + 0.0004 * Math.sin(t / 20));
const all = range(MONTHS).flatMap((t) =>
  [..."abcdefghijkl"].map((id) => ({ t, id, ret: market[t] + 0.07 * random.normal(), x: random.normal() })),
);
const bare = all.map(({ t, id, ret }) => ({ t, id, ret }));

function panelOf(given, dateOfRow = ({ t }) => dateOf(t)) {
  const rows = given.map((row) => [`${dateOfRow(row)} ${row.id}`, row]).sort(([a], [b]) => (a < b ? -1 : 1));
  const dates = [...new Set(rows.map(([key]) => key.slice(0, 10)))];
  const ids = [...new Set(given.map(({ id }) => id))].sort();
  const names = Object.keys(given[0]).slice(2);
  return {
    dates,
    offsets: Int32Array.from([...dates.map((date) => rows.findIndex(([key]) => key.startsWith(date))), rows.length]),
    ids,
    idOfRow: Int32Array.from(rows, ([, { id }]) => ids.indexOf(id)),
    names,
    columns: names.map((name) => Float32Array.from(rows, ([, row]) => row[name])),
  };
}
const prepared = (rows, options, rest) => prepare({ panel: panelOf(rows), ...rest }, { timing: "lagged", ...options });
const changed = (rows, ret) => rows.map((row, i) => ({ ...row, ret: ret(row, i) }));
const scaled = (rows, scale) => changed(rows, (row) => row.ret * scale(row));
const said = ({ notes, diagnostics = [] }) => [...notes, ...diagnostics].map(({ message }) => message).join(" ");
const expectClose = (found, wanted) => {
  expect(found).toHaveLength(wanted.length);
  expect(Math.max(...found.map((value, i) => Math.abs(value - wanted[i])))).toBeLessThan(1e-6);
};
const clean = prepared(all);
const total = changed(all, ({ t, ret }) => ret + rate[t]);

describe("the unit of returns", () => {
  it("is stated first, with its volatility and whether they are excess", () => {
    expect(clean.notes).toMatchObject([{ aboutData: true, severity: "note" }]);
    expect(said(clean)).toMatch(
      /^The returns "ret" were read as decimals, .* is 2\d% a year\. .* as excess returns\.$/,
    );
    expect(prepared(all, { unit: "percent" }).notes[0]).toMatchObject({ severity: "warning" });
  });

  it.each([
    ["the last months", ({ t }) => (t >= 80 ? 1 : 100), /from 2001-09-30 to 2002-12-31/],
    ["the second half", ({ t }) => (t >= 48 ? 100 : 1), /seems to change/],
    ["one month", ({ t }) => (t === 95 ? 1 : 100), /at 2002-12-31/],
    ["one asset in percent", ({ id }) => (id === "c" ? 100 : 1), /"c" seems to be in another unit/],
    ["one asset in decimals", ({ id }) => (id === "c" ? 1 : 100), /"c" seems to be in another unit/],
    ["half of the assets", ({ id }) => (id < "g" ? 1 : 100), /another unit/],
    ["one asset's last years", ({ t, id }) => (id === "c" && t >= 70 ? 1 : 100), /"c" seems to be in another unit/],
  ])("may not differ in %s", (_, scale, message) => {
    for (const unit of [undefined, "percent"]) expect(() => prepared(scaled(all, scale), { unit })).toThrow(message);
    const accept = ["unit-changes", "extreme-returns"];
    expect(said(prepared(scaled(all, scale), { unit: "percent", accept }))).toMatch(message);
  });

  it("lets a crash and a short bond through", () => {
    const crash = changed(all, ({ t, id, ret }) => (id === "a" ? 0.002 + ret / 60 : ret - (t === 90 ? 0.45 : 0)));
    expect(() => prepared(crash)).not.toThrow();
  });

  it("is not that of prices or gross returns", () => {
    const prices = {};
    const levels = changed(all, ({ id, ret }) => (prices[id] = (prices[id] ?? 50) * (1 + ret)));
    expect(() => prepared(levels, { unit: "percent" })).toThrow('"ret" looks like prices, not returns');
    expect(() => prepared(changed(all, ({ ret }) => 1 + ret))).toThrow(/or gross returns/);
    expect(() => prepared(all.map((row, i) => (row.id === "b" ? levels[i] : row)))).toThrow(/"b" looks like prices/);
  });
});

describe("returns in another form", () => {
  it.each([
    ["the last month", ({ t, ret }) => ret + Number(t === 95), /at 2002-12-31 are close to 1,/],
    ["the last year", ({ t, ret }) => ret + Number(t >= 84), /at 2002-01-31 are close to 1,/],
    ["one asset's last year", ({ t, id, ret }) => ret + Number(t >= 84 && id === "c"), /in a row, up to that of "c"/],
    ["percent", ({ t, ret }) => 100 * (ret + Number(t >= 92)), /at 2002-09-30 are close to 100,/],
    ["decimals among percent", ({ t, ret }) => (t >= 92 ? 1 + ret : 100 * ret), /look like gross returns/],
  ])("may not be gross in %s", (_, ret, message) => {
    expect(() => prepared(changed(all, ret))).toThrow(message);
    expect(() => prepared(changed(all, ret), { accept: ["levels", "unit-changes"] })).not.toThrow();
  });

  it("are not seen in a rally, or in bonds that earn about 1% a month", () => {
    expect(() => prepared(changed(all, ({ t, ret }) => ret + (t === 90 ? 0.55 : 0)))).not.toThrow();
    const bonds = changed(all, ({ t, ret }) => 0.7 + 20 * market[t] + ret);
    expect(() => prepared(bonds, { unit: "percent" })).not.toThrow();
  });

  it("may not be basis points", () => {
    const points = scaled(all, () => 1e4);
    expect(() => prepared(points)).toThrow(/as if they were basis points/);
    expect(prepared(points, { unit: "percent" }).notes[0].severity).toBe("warning");
  });
});

describe("a code", () => {
  it.each([1, 100])("of a total loss, times %d, is refused in assets that go on trading", (unit) => {
    const coded = (code) => changed(all, ({ ret }, i) => unit * (i % 101 === 7 ? code : ret));
    expect(() => prepared(coded(-1))).toThrow(`-${unit} for "h" at 1995-01-31, the first of 12 such, is a total loss`);
    expect(prepared(coded(-1), { missingReturns: [-unit] }).panel).toEqual(prepared(coded(NaN)).panel);
    expect(said(prepared(coded(-1), { accept: ["extreme-returns"] }))).toMatch(/goes on trading/);
  });

  it("is not a total loss that ends an asset, and one alone only warns", () => {
    const failed = changed(all, ({ t, id, ret }) => (id > "d" || t < 50 ? ret : t === 50 ? -1 : NaN));
    expect(said(prepared(failed))).not.toMatch(/total loss/);
    expect(said(prepared(changed(all, ({ ret }, i) => (i === 500 ? -1 : ret))))).toMatch(/total loss/);
  });

  const withX = (x) => all.map((row, i) => ({ ...row, x: x(row.x, i) }));

  it.each([-99, 99999, -9, 99.99, 999999999])("of %d in a characteristic stops a fit and new rows", (code) => {
    const rows = withX((x, i) => (i % 9 === 0 ? code : x));
    const message = `"x" is ${code} in 128 of 1152 rows, first for "a" at 1995-01-31`;
    expect(() => prepared(rows)).toThrow(message);
    expect(() => prepareNew({ panel: panelOf(rows) }, clean.history)).toThrow(message);
    expect(said(prepared(rows, { accept: ["nines"] }))).toContain(message);
  });

  it("is not a top decile or a cap on a long tail, and a rare one only warns", () => {
    for (const x of [(_, i) => i % 10, (x) => Math.min(99, 20 * Math.exp(x))])
      expect(said(prepared(withX(x)))).toBe(said(clean));
    expect(said(prepared(withX((x, i) => (i < 2 ? -99 : x))))).toMatch(/"x" is -99 in 2 of/);
  });
});

describe("an extreme return", () => {
  const withOne = (value, at = 1100) => changed(all, ({ ret }, i) => (i === at ? value : ret));

  it.each([99.99, 9999, 45.5])("of %d stops the fit until it is called missing or real", (value) => {
    expect(() => prepared(withOne(value))).toThrow(/for "i" at 2002-08-31 decides the result/);
    expect(prepared(withOne(value), { missingReturns: [value] }).panel).toEqual(prepared(withOne(NaN)).panel);
    expect(said(prepared(withOne(value), { accept: ["extreme-returns"] }))).toMatch(/"i" at 2002-08-31 was kept/);
  });

  it("is only named where it does not decide, and ignored where it is not used", () => {
    expect(said(prepared(withOne(3)))).toMatch(/return of 3 \(\+300%\)/);
    expect(() => prepared(withOne(99.99, 0), { timing: "same-month" })).not.toThrow();
  });

  it("stops a model whose test months it decides", () => {
    const result = prepared(changed(all, ({ t, ret }, i) => (i === 1100 ? 9 : ret + 2 * market[t] * Number(t < 48))));
    const weights = result.panel.returns.map(() => 1 / 12);
    expect(() => checkInfluence(result, "Equal", weights)).toThrow(/Sharpe ratio of Equal is .* and would be/);
    expect(checkInfluence(result, "Equal", weights.with(1100, 0))).toEqual([]);
  });
});

describe("the risk-free rate", () => {
  const factors = (ofMarket, ofRate) =>
    createSeries({
      dates: range(MONTHS).map((t) => dateOf(t)),
      columns: { Mkt: market.map((value) => ofMarket * value), RF: rate.map((value) => ofRate * value) },
    });

  it.each([
    [100, 1, "decimal"],
    [1, 100, "percent"],
    [1, 12, "annual-decimal"],
    [100, 1200, "annual-percent"],
  ])("times %d and %d in a factor file needs its unit, %s", (ofMarket, ofRate, riskFreeUnit) => {
    const data = { factors: factors(ofMarket, ofRate) };
    expect(() => prepared(total, { riskFree: "rf" }, data)).toThrow(
      expect.objectContaining({ code: "risk-free-unit", remedy: expect.stringContaining("`riskFreeUnit`") }),
    );
    expectClose(prepared(total, { riskFree: "rf", riskFreeUnit }, data).panel.returns, clean.panel.returns);
  });

  it("gets a warning where it is possible but unlike bills, as annual decimals beside percent are", () => {
    const noteOn = (ofRate) =>
      prepared(total, { riskFree: "RF" }, { factors: factors(100, ofRate) }).notes.find(
        ({ code }) => code === "risk-free",
      );
    expect([noteOn(100).severity, noteOn(24).severity]).toEqual(["note", "warning"]);
  });

  it.each(["RF", "tbill", "DGS1MO"])("is no characteristic as %s", (name) => {
    const rows = total.map((row) => ({ ...row, [name]: rate[row.t] }));
    expect(() => prepared(rows)).toThrow(`"${name}" looks like a risk-free rate`);
    expectClose(prepared(rows, { riskFree: name }).panel.returns, clean.panel.returns);
    expect(prepared(rows, { riskFree: "none" }).panel.names).toEqual(["x"]);
  });

  it("is asked about under any name, unless it is listed as a characteristic", () => {
    const rows = total.map((row) => ({ ...row, y: rate[row.t], market: market[row.t] }));
    expect(() => prepared(rows)).toThrow('"y" looks like a risk-free rate');
    expectClose(prepared(rows, { riskFree: "y" }).panel.returns, clean.panel.returns);
    expect(prepared(rows, { characteristics: ["x", "y"] }).panel.names).toEqual(["x", "y"]);
  });

  it.each(["RF", "Bills", "y"])("is no asset as %s", (id) => {
    const rows = [...changed(bare, ({ t, ret }) => ret + rate[t]), ...rate.map((ret, t) => ({ t, id, ret }))];
    expect(() => prepared(rows)).toThrow(`"${id}" looks like a risk-free rate`);
    const { panel, history } = prepared(rows, { riskFree: id.toLowerCase() });
    expectClose(panel.returns, prepared(bare).panel.returns);
    expect(prepareNew({ panel: panelOf(rows) }, history).ids).toEqual(clean.panel.ids);
  });

  it("is not a stock whose ticker is RF", () => {
    expect(prepared(bare.map((row) => (row.id === "a" ? { ...row, id: "RF" } : row))).panel.ids).toContain("RF");
  });
});

describe("delisting returns", () => {
  const last = { a: -0.3, b: NaN, c: -1 };
  const rows = all
    .filter(({ t, id }) => t <= 50 || !(id in last))
    .map((row) => ({ ...row, DLRET: row.t === 50 ? (last[row.id] ?? NaN) : NaN, DLSTCD: NaN }))
    .map((row) => (row.t === 50 && row.id === "c" ? { ...row, ret: NaN } : row));

  it("are compounded with the month's return, and those who leave without one are counted", () => {
    const result = prepared(rows);
    expectClose(result.panel.returns.slice(600, 603), [0.7 * (1 + all[600].ret) - 1, all[601].ret, -1]);
    expect(said(result)).toMatch(/2 delisting returns in "DLRET".* 1 of 12 assets leaves without .* "b"/);
    const renamed = rows.map(({ DLRET, ...row }) => ({ ...row, exit: DLRET }));
    expect(prepared(renamed, { delisting: "EXIT" }).panel).toEqual(result.panel);
  });

  it("are never a characteristic, nor in another unit", () => {
    for (const delisting of [undefined, "none"]) expect(prepared(rows, { delisting }).panel.names).toEqual(["x"]);
    expect(() => prepared(rows, { characteristics: ["x", "dlret"] })).toThrow(/cannot be a characteristic/);
    expect(() => prepared(scaled(rows, () => 100))).toThrow(/as if those were decimals/);
  });
});

describe("a table", () => {
  it("may spell its names in any case", () => {
    const rows = all.map(({ t, id, ret, x }) => ({ t, id, RET: ret, X: x, Cap: 1 + x * x }));
    const { panel } = prepared(rows, { size: "CAP", characteristics: ["x"] });
    expect([panel.names, panel.returns]).toEqual([["X"], clean.panel.returns]);
  });

  it("is warned of sizes that are logarithms, in any currency unit", () => {
    const codes = (sizeOf) => {
      const rows = all.flatMap((row) => [1, 2].map((n) => ({ ...row, id: row.id + n, cap: sizeOf(random.normal()) })));
      return prepared(rows, { size: "cap", characteristics: ["x"] }).diagnostics.map(({ code }) => code);
    };
    for (const level of [6, 20]) expect(codes((z) => level + 2 * z)).toContain("even-sizes");
    expect(codes(Math.exp)).not.toContain("even-sizes");
  });

  it("may have none of its characteristics used, and says what was left out", () => {
    const rows = all.filter(({ t, id }) => id !== "l" || t >= 90);
    const result = prepared(rows, { characteristics: ["none"], timing: undefined });
    expect(result.panel).toEqual(prepared(rows.map(({ t, id, ret }) => ({ t, id, ret }))).panel);
    expect(said(result)).toMatch(/270 of 1062 returns are not scored.*1997-01-31.*score: "l"\. Columns left out: "x"/);
  });

  it("may end its assets' months on different days, but not on distant ones", () => {
    const dated = (early) => ({ panel: panelOf(all, ({ t, id }) => dateOf(t, id > "d" ? 0 : early)) });
    expect(prepare(dated(2), { timing: "lagged" }).panel).toEqual(clean.panel);
    expect(prepareNew(dated(2), clean.history).characteristics).toEqual(clean.panel.characteristics);
    expect(() => prepare(dated(27), { timing: "lagged" })).toThrow(/"a" has a row at 1995-01-04/);
    expect(prepare(dated(27), { timing: "lagged", accept: ["different-days"] }).panel).toEqual(clean.panel);
  });

  it("keeps its notes as a panel", () => {
    const note = dataNote("read", "A row was left out.", "");
    const series = noted(createSeries({ dates: [dateOf(0)], columns: { a: [0.01] } }), [note]);
    expect(notesOf({ panel: panelOfReturns(series) })).toEqual([note]);
  });
});

describe("new rows", () => {
  const predicted = (rows, { history }, options, macro) => {
    const notes = [];
    return { panel: prepareNew({ panel: panelOf(rows), macro }, history, options, notes), notes };
  };

  it("meet the checks of returns, and say when their unit is not the fit's", () => {
    const fitted = prepared(bare);
    const on = (rows, options) => () => predicted(rows, fitted, options);
    expect(said(on(scaled(bare, () => 100))())).toMatch(/read as percent/);
    expect(on(scaled(bare, () => 0.01))).toThrow(expect.objectContaining({ code: "unit-needed" }));
    const stated = on(
      scaled(bare, () => 0.01),
      { unit: "decimal" },
    );
    expect(said(stated())).toMatch(/read as decimals/);
    expect(on(scaled(bare, ({ t }) => (t > 80 ? 100 : 1)))).toThrow(/seems to change/);
    expect(on(changed(bare, ({ t, ret }) => 50 + t + ret))).toThrow(/looks like prices/);
    const coded = changed(bare, ({ ret }, i) => (i === 1100 ? 99.99 : ret));
    expect(on(coded)).toThrow(/decides the result/);
    expect(on(coded, { missingReturns: [99.99] })).not.toThrow();
  });

  it("may not change the unit of a characteristic whose values are read, or of a macro series", () => {
    const larger = all.map((row) => ({ ...row, x: 1000 * row.x }));
    expect(() => predicted(larger, prepared(all, { ranks: false }))).toThrow(/"x" seems to be in another unit/);
    expect(predicted(larger, clean).notes).toMatchObject([{ severity: "warning" }]);
    expect(predicted(all, clean).notes).toEqual([]);
    const macro = (scale) =>
      createSeries({ dates: range(MONTHS).map((t) => dateOf(t)), columns: { z: rate.map((z) => scale * z) } });
    const fitted = prepared(
      all.filter(({ t }) => t < 80),
      {},
      { macro: macro(1) },
    );
    expect(predicted(all, fitted, {}, macro(1)).notes).toEqual([]);
    expect(() => predicted(all, fitted, {}, macro(100))).toThrow(/"z" seems to be in another unit/);
  });
});
