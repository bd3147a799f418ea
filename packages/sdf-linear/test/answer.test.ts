import { fit, verdictOf } from "@eigenprice/core";
import { prepare, simulateSdf } from "@eigenprice/sdf-evaluation";
import { en, equal, ipca, kns, ls, portfolioSdf, randomFeatures, rpPca } from "@eigenprice/sdf-linear";
import { expect, it } from "vitest";
import { planted } from "./planted-portfolios.js";

const reportOf = async (b) =>
  (await fit(portfolioSdf({ market: "mkt", refitEvery: 300 }), planted({ periods: 1200, b }).data)).report;

it("passes given portfolios with planted premia, and not those without", async () => {
  const [priced, idle] = await Promise.all([reportOf([12, -12, 0, 0, 6, -6]), reportOf([0, 0, 0, 0, 0, 0])]);
  expect(verdictOf(priced)).toEqual({ status: "pass", text: expect.stringMatching(/equal weights and .* the market/) });
  expect(verdictOf(idle).status).not.toBe("pass");
  const scores = priced.tables.find(({ id }) => id === "scoreboard").rows;
  expect(priced.answer.tables[0].rows.map((row) => row.slice(0, 2))).toEqual(scores.map((row) => row.slice(0, 2)));
  expect(priced.parts[0].answer.text).toBe(priced.answer.text);
});

it("never passes a model that is fitted alone", async () => {
  const { data } = simulateSdf({ design: 1, assets: 20, months: 60 });
  const sample = { panel: prepare(data, { timing: "lagged", unit: "decimal" }).panel, trainMonths: 48 };
  for (const model of [ls(), en(), kns(), rpPca(), ipca(), randomFeatures({ features: 20 })]) {
    const { status, text } = (await fit(model, sample)).report.answer;
    expect(status).toBe("caution");
    expect(text).toContain("trained on the months to 1970-12, and validated on those to 1971-12");
  }
  expect((await fit(equal(), sample)).report.answer.text).toContain("benchmark");
});
