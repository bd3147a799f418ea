import { expect, it } from "vitest";
import { fit, readSeries } from "../dist/index.js";
import { exploreCurve } from "../src/methods/yields/explore.js";
import { jobsOf } from "./planned.js";

it("draws the member of a pool that has most weight, on each date of its data", async () => {
  const sample = { from: "2008", to: "2013", columns: ["m6", "y2", "y10"] };
  const data = await readSeries("us-treasury-curve", sample);
  const [{ estimator }] = await jobsOf("yields", { file: "us-treasury-curve", ...sample }, { factors: 2 });
  const pool = await fit(estimator.forRefits(), data);
  const weights = pool.weights(data).map((each) => each.at(-1));
  const { name, model } = pool.members[weights.indexOf(Math.max(...weights))];
  // At the lower bound it is not the affine model, which comes first.
  expect(name).not.toBe("affine");

  const { stops, draw } = exploreCurve(pool, data);
  expect(stops.map(({ values }) => values)).toEqual(model.filter(data).states);
  const { figure, table } = draw(stops.at(-1).values);
  expect(figure.title).toContain(name);
  expect(table.rows.at(-1)).toEqual([10, expect.closeTo(data.columns[2].at(-1), 0)]);

  expect(exploreCurve(pool).stops.map((stop) => stop.name)).toEqual(["The median"]);
});
