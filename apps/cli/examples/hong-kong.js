// Hong Kong's return on the last known US return, which also sets the regime. Each file has the columns date and close.
//
//   node apps/cli/examples/hong-kong.js HANG-SENG.csv SP500.csv [LEVELS] > hong-kong.html
import { fit } from "@eigenprice/core";
import { logReturns } from "@eigenprice/datasets";
import { readSeries } from "@eigenprice/datasets/node";
import { alignKnown, quantileDtar } from "@eigenprice/quantile-dtar";
import { page, table } from "@eigenprice/report";

const [hongKongFile, usFile, levels = "0.05,0.5,0.95"] = process.argv.slice(2);
const closes = async (file, name) => ({ ...(await readSeries(file, { columns: ["close"] })), names: [name] });
const prices = alignKnown(await closes(hongKongFile, "hk"), await closes(usFile, "us"));
const tau = levels.split(",").map(Number);
const model = quantileDtar({ response: "hk", exogenous: ["us"], thresholdVariable: "us", tau });
const result = await fit(model, logReturns(prices, { unit: "percent" }));
console.error(table([result]));
console.log(await page([result]));
