/** One parameter's draws, a chain at a time. */
export type Draws = { readonly name: string; readonly chains: readonly ArrayLike<number>[] };

/** Stan's readers take a dot for an array index and a double underscore for a sampler's own column. */
function stanNames(names: readonly string[]): string[] {
  const taken = new Set<string>();
  return names.map((name) => {
    const words = (name.match(/[\p{L}\d]+/gu) ?? []).join("_");
    const plain = /^\p{L}/u.test(words) && !/^(chain|draw)$/.test(words) ? words : `p_${words || "unnamed"}`;
    let unique = plain;
    for (let copy = 2; taken.has(unique); copy++) unique = `${plain}_${copy}`;
    taken.add(unique);
    return unique;
  });
}

const stanNumber = (value: number): string => String(value).replace("Infinity", "inf").replace("NaN", "nan");

/** One Stan CSV file a chain, by file name: `STEM-chain-1.csv` and so on. The draws are those kept after warm-up. */
export function stanCsvFiles(stem: string, draws: readonly Draws[]): Map<string, string> {
  const header = stanNames(draws.map(({ name }) => name)).join(",");
  const files = (draws[0]?.chains ?? []).map(({ length }, chain): [string, string] => {
    const settings = [
      "model = eigenprice",
      "method = sample",
      `num_samples = ${length}`,
      "num_warmup = 0",
      "save_warmup = 0",
      "thin = 1",
      `id = ${chain + 1}`,
    ];
    const rows = Array.from({ length }, (_, row) =>
      draws.map(({ chains }) => stanNumber(chains[chain][row])).join(","),
    );
    return [`${stem}-chain-${chain + 1}.csv`, [...settings.map((line) => `# ${line}`), header, ...rows, ""].join("\n")];
  });
  return new Map(files);
}
