import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { gunzipSync, gzipSync } from "node:zlib";
import { fit, loadFit, saveFit } from "@eigenprice/core";
import { entriesOf } from "@eigenprice/core/internal";
import { table } from "@eigenprice/report";
import { expect, it } from "vitest";
import { definitions, jobs, plugins } from "./built-ins.js";

// Every later release must open these, so none is ever rewritten. EIGENPRICE_ADD_FIXTURES=1 adds those that are missing.
const folder = new URL("fixtures/saved/", import.meta.url);
const estimators = definitions.filter(({ kind }) => kind === "estimator" || kind === "auxiliary");
const nameOf = ({ use, version }) => `${use}.${version}.fit.json.gz`;

for (const definition of process.env.EIGENPRICE_ADD_FIXTURES ? estimators : []) {
  const [file, { estimator, data }] = [new URL(nameOf(definition), folder), jobs[definition.use]];
  mkdirSync(folder, { recursive: true });
  if (!existsSync(file)) writeFileSync(file, gzipSync(saveFit(await fit(estimator, data))));
}

it("keeps a saved fit of each version of each estimator", () => {
  expect(readdirSync(folder)).toEqual(expect.arrayContaining(estimators.map(nameOf)));
});

it.each(readdirSync(folder))("opens %s and uses it", async (name) => {
  const loaded = loadFit(gunzipSync(readFileSync(new URL(name, folder))).toString(), plugins);
  const { data } = jobs[loaded.saved.spec.use];
  expect(table([loaded])).toContain(entriesOf(loaded.report)[0].name.split(/[ ,]/)[0]);
  for (const { columns } of (await loaded.outputs?.()) ?? []) expect(columns[0].values.length).toBeGreaterThan(0);
  if (loaded.decompose) {
    const [{ mean }] = loaded.forecast(data, { firstOrigin: 100, horizons: [1] });
    expect(mean.every(Number.isFinite)).toBe(true);
  } else if (loaded.weights) expect((await loaded.weights(data.panel)).every(Number.isFinite)).toBe(true);
  if (loaded.saved.spec.use === "sdf")
    expect((await loaded.predict(data)).notes.map(({ code }) => code)).toEqual(
      expect.arrayContaining(["stale-fit", "in-sample"]),
    );
  if (!loaded.meanScore) return;
  const paths = { values: data.columns[0], paths: 1, series: 1, burnIn: 10 };
  expect((await loaded.meanScore("wasm"))(paths).every(Number.isFinite)).toBe(true);
});
