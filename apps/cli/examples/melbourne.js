// Melbourne's daily maximum temperature: after a hot day, the next is likely to be either as hot or much cooler.
//
//   node apps/cli/examples/melbourne.js [LEVELS] > melbourne.html
import { fit } from "@eigenprice/core";
import { readSeries } from "@eigenprice/datasets/node";
import { quantileDtar } from "@eigenprice/quantile-dtar";
import { page, table } from "@eigenprice/report";

const [levels = "0.05,0.25,0.5,0.75,0.95"] = process.argv.slice(2);
const temperatures = await readSeries("melbourne-max-temp");
const result = await fit(quantileDtar({ tau: levels.split(",").map(Number) }), temperatures);
console.error(table([result]));
console.log(await page([result]));
