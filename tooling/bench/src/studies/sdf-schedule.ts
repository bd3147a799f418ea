// One ensemble member through the paper's whole schedule, on one thread: 240 training months of 1,400 stocks.
import { fit } from "@eigenprice/core";
import { instructions } from "@eigenprice/native";
import { gan } from "@eigenprice/sdf-gan";
import { peakMegabytes } from "../measurement.js";
import { paperSample } from "../paper-sample.js";

const sample = paperSample(1400, 480);
const before = process.cpuUsage();
const minutes = (): string => {
  const { user, system } = process.cpuUsage(before);
  return ((user + system) / 6e7).toFixed(1);
};
const { report } = await fit(gan({ preset: "paper", ensemble: 1 }), sample, {
  onProgress({ stage, done, total }) {
    if (done === total) console.log(`${stage}: ${total} steps, done after ${minutes()} CPU minutes`);
  },
});
console.log(`${minutes()} CPU minutes and ${peakMegabytes()} MB; native addon: ${instructions ?? "none"}`);
console.log(report.statistics, report.diagnostics);
