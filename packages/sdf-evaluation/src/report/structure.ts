import type { Figure, Layer, Plot, Sensitivity } from "@eigenprice/core";
import { grid, mean, quantiles, sum } from "@eigenprice/numerics";
import { categoriesOf, type Categories } from "./categories.js";
import { splitRules } from "./performance.js";
import type { DetailedSection, WeightStructure, SdfPortfolio } from "./section.js";

// These only shape the figures: as many bars, plots, points and lines as stay legible.
const BARS = 15;
const STATES = 8;
const CURVES = 4;
const POINTS = 51;
const LEVELS = [0.1, 0.3, 0.5, 0.7, 0.9];

type Share = { readonly name: string; readonly share: number; readonly place: number };

function shares(names: readonly string[], values: Float64Array): Share[] {
  const total = sum(values);
  return names.map((name, place) => ({ name, place, share: values[place] / total })).sort((a, b) => b.share - a.share);
}

function bars(title: string, ranked: readonly Omit<Share, "place">[]): Plot {
  const top = ranked.slice(0, BARS);
  const layers: Layer[] = [{ mark: "bar", x: top.map(({ name }) => name), y: top.map(({ share }) => share) }];
  return { title, x: { label: "", scale: "category" }, y: { label: "Share of importance" }, layers };
}

function importance(
  { panel }: SdfPortfolio,
  ranked: readonly Share[],
  { macro }: Sensitivity,
  given?: Categories,
): DetailedSection {
  const categories = categoriesOf(panel.names, given);
  const byCategory = [...new Set(categories)]
    .map((name) => ({
      name,
      share: mean(ranked.filter(({ place }) => categories[place] === name).map(({ share }) => share)),
    }))
    .sort((a, b) => b.share - a.share);
  const series = macro && shares(panel.macro.names, macro);
  const plots = [
    bars("Characteristics", ranked),
    ...(byCategory.length > 1 ? [bars("Mean within each category", byCategory)] : []),
    ...(series ? [bars("Macro series", series)] : []),
  ];
  const caption =
    "The mean absolute derivative of an asset's weight over the test months, as a share of the total for characteristics, or for macro series.";
  const rows = [
    ...ranked.map(({ name, place, share }) => [name, categories[place], share]),
    ...(series ?? []).slice(0, BARS).map(({ name, share }) => [name, "Macro", share]),
  ];
  const all = [
    ...ranked.map(({ name, place, share }) => [name, "characteristic", categories[place], share]),
    ...(series ?? []).map(({ name, share }) => [name, "macro", "Macro", share]),
  ];
  return {
    details: [
      {
        id: "all-importance",
        title: "Variable importance",
        columns: ["Variable", "Kind", "Category", "Share"],
        rows: all,
      },
    ],
    tables: [{ id: "importance", title: "Variable importance", columns: ["Variable", "Category", "Share"], rows }],
    figures: [{ id: "importance", title: "Variable importance", caption, plots }],
  };
}

async function responses(
  { panel, splits }: SdfPortfolio,
  top: readonly Share[],
  respond: NonNullable<WeightStructure["response"]>,
): Promise<Figure[]> {
  const { names, offsets, characteristics } = panel;
  // The last training month shows each characteristic's range, whether or not it was ranked.
  const start = offsets[splits.train.to - 1];
  const end = offsets[splits.train.to];
  const quantilesOf = (k: number, levels: number[]): number[] =>
    quantiles(
      Array.from({ length: end - start }, (_, i) => characteristics[(start + i) * names.length + k]),
      levels,
    );
  const middle = names.map((_, k) => quantilesOf(k, [0.5])[0]);
  const curve = async (along: Share, others: readonly number[], name?: string): Promise<Layer> => {
    const [lowest, highest] = quantilesOf(along.place, [0, 1]);
    const x = grid(lowest, highest, POINTS);
    const y = await respond(Float32Array.from(x.flatMap((value) => others.with(along.place, value))));
    return { mark: "line", name, x, y: [...y] };
  };
  const plot = (along: Share, layers: Layer[], title?: string): Plot => ({
    title,
    x: { label: along.name },
    y: { label: "Weight, before scaling" },
    layers,
  });
  const single: Plot[] = [];
  const paired: Plot[] = [];
  for (const along of top) single.push(plot(along, [await curve(along, middle)]));
  for (const [along, by] of [
    [0, 1],
    [1, 0],
    [0, 2],
    [1, 2],
  ].map((pair) => pair.map((i) => top[i]))) {
    if (!along || !by) continue;
    const layers: Layer[] = [];
    for (const [i, value] of quantilesOf(by.place, LEVELS).entries())
      layers.push(await curve(along, middle.with(by.place, value), `${100 * LEVELS[i]}th percentile`));
    paired.push(plot(along, layers, `By ${by.name}`));
  }
  const held =
    "Other characteristics are at their medians, and macro series at their means. Ranks run from −0.5 to 0.5.";
  return [
    {
      id: "weight-curves",
      title: "Weights against one characteristic",
      caption: `The most important characteristics. ${held}`,
      plots: single,
    },
    {
      id: "weight-interactions",
      title: "Weights against two characteristics",
      caption: `Lines that are not parallel show an interaction. ${held}`,
      plots: paired,
    },
  ].filter(({ plots }) => plots.length > 0);
}

/** What drives the weights, as far as the fit can say. */
export async function structureSections(
  portfolio: SdfPortfolio,
  fit: WeightStructure,
  categories?: Categories,
): Promise<DetailedSection[]> {
  const { panel, splits } = portfolio;
  const sections: DetailedSection[] = [];
  const sensitivity = await fit.sensitivity?.(panel, splits.test.from);
  if (sensitivity) {
    const ranked = shares(panel.names, sensitivity.characteristics);
    sections.push(importance(portfolio, ranked, sensitivity, categories));
    if (fit.response) sections.push({ figures: await responses(portfolio, ranked.slice(0, CURVES), fit.response) });
  }
  const states = await fit.states?.(panel);
  if (states) {
    const plots = states.columns.slice(0, STATES).map((y, k): Plot => ({
      x: { label: "", scale: "time" },
      y: { label: states.names[k] },
      layers: [{ mark: "line", x: panel.dates, y }, ...splitRules(panel.dates, splits)],
    }));
    const caption = "The first ensemble member's summary of the macro series. A state's sign and order are arbitrary.";
    sections.push({ figures: [{ id: "macro-states", title: "Macro states", caption, plots }] });
  }
  return sections;
}
