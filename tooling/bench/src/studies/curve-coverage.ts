// How often the likelihood's 95% intervals hold a planted kernel's speeds and volatilities. Usage: curve-coverage [samples]
import { fit, type Values } from "@eigenprice/core";
import { likelihood } from "@eigenprice/curve-likelihood";
import { mean } from "@eigenprice/numerics";
import { gaussianKernel } from "@eigenprice/term-structure";
import { AFFINE_VALUES, CURVE, ORIGIN, plantedCurves } from "../planted-curve.js";

const SAMPLES = Number(process.argv[2] ?? 100);
const ROWS = 480;
const NAMES = Object.keys(AFFINE_VALUES).filter((name) => /^speed|volatility$/.test(name));
const SQUARE_VALUES: Values = { ...AFFINE_VALUES, floorDepth: 5 };
const DESIGNS = [
  { shape: "square", values: SQUARE_VALUES, persistence: 0 },
  { shape: "square", values: SQUARE_VALUES, persistence: 0.8 },
  { shape: "affine", values: AFFINE_VALUES, persistence: 0 },
] as const;

/** A square kernel's volatilities are those at the sample's mean short yield, which is not the planted model's origin. */
function truthOf(name: string, values: Values, origin: number): number {
  const { floorDepth } = values;
  return floorDepth && name.endsWith("volatility")
    ? values[name] * Math.sqrt(1 + (origin - ORIGIN) / floorDepth)
    : values[name];
}

const table = [];
for (const { shape, values, persistence } of DESIGNS) {
  const model = gaussianKernel({ ...CURVE, shape });
  const hits = NAMES.map(() => 0);
  for (let sample = 0; sample < SAMPLES; sample++) {
    const data = await plantedCurves(model, values, ROWS, `coverage/${sample}`, persistence);
    const { terms } = (await fit(likelihood({ model, brief: true }), data)).report;
    for (const { name, lower, upper } of terms.filter((term) => NAMES.includes(term.name))) {
      const truth = truthOf(name, values, mean(data.columns[0]));
      hits[NAMES.indexOf(name)] += Number(lower <= truth && truth <= upper);
    }
  }
  table.push({ shape, persistence, ...Object.fromEntries(NAMES.map((name, i) => [name, hits[i] / SAMPLES])) });
}
console.table(table);
