// The wall time of whole commands. Usage: commands [the arguments of `yields`]
import { runCommand } from "../command.js";
import { median } from "../measurement.js";

const given = process.argv.length > 2 ? process.argv.slice(2) : ["us-six-month", "--from", "1959", "--to", "1999"];

console.log(`--help: ${median(Array.from({ length: 9 }, () => runCommand("--help").seconds)).toFixed(2)} s`);
const [one, two] = ["1", "2"].map((threads) => {
  const { seconds, output } = runCommand("yields", ...given, "--threads", threads, "--json");
  const [{ statistics }] = (JSON.parse(output) as { fits: { statistics: Record<string, number> }[] }).fits;
  const convergence = `R-hat ${statistics.worstRHat.toFixed(3)}, ${statistics.minimumEss.toFixed(0)} effective draws`;
  console.log(`yields, --threads ${threads}: ${seconds.toFixed(1)} s; ${convergence}`);
  return seconds;
});
console.log(`Two threads are ${(one / two).toFixed(2)} times as fast as one.`);
