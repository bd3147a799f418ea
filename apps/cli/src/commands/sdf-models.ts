import { InputError, type SdfModel } from "@eigenprice/core";
import { ffn, gan, SEARCHES, type GanOptions } from "@eigenprice/sdf-gan";
import { en, equal, ipca, kns, ls, randomFeatures, rpPca, tangency } from "@eigenprice/sdf-linear";
import { Option, type Command } from "commander";
import { decimal, integerIn, listOf, oneOf } from "../arguments.js";

export type ModelOptions = Omit<GanOptions, "macro" | "conditional" | "search"> & {
  readonly model?: string[];
  readonly search?: keyof typeof SEARCHES;
  readonly factors?: number;
  readonly features?: number;
};

const NETWORK = ["preset", "ensemble", "learningRate", "dropout", "forecastHidden", "forecastSteps"] as const;
const ADVERSARIAL = [
  ...NETWORK,
  "hidden",
  "states",
  "adversaryHidden",
  "adversaryStates",
  "instruments",
  "steps",
  "rounds",
  "search",
] as const;

type Entry = { readonly takes: readonly (keyof ModelOptions)[]; make(options: object): SdfModel };

const variant = (fixed: GanOptions): Entry => ({
  takes: ADVERSARIAL,
  make: ({ search, ...options }: ModelOptions) => gan({ ...options, ...fixed, search: search && SEARCHES[search] }),
});

const MODELS: Readonly<Record<string, Entry>> = {
  gan: variant({}),
  "gan-no-macro": variant({ macro: "none" }),
  "gan-all-macro": variant({ macro: "all" }),
  "gan-unconditional": variant({ conditional: false }),
  ffn: { takes: NETWORK, make: ffn },
  "ffn-all-macro": { takes: NETWORK, make: (options) => ffn({ ...options, macro: "all" }) },
  ls: { takes: [], make: () => ls() },
  en: { takes: [], make: () => en() },
  kns: { takes: [], make: () => kns() },
  "kns-sparse": { takes: [], make: () => kns({ sparse: true }) },
  "rp-pca": { takes: ["factors"], make: rpPca },
  ipca: { takes: ["factors"], make: ipca },
  "random-features": { takes: ["features"], make: randomFeatures },
  tangency: { takes: [], make: () => tangency() },
  equal: { takes: [], make: () => equal() },
};

export function sdfModels(options: ModelOptions): SdfModel[] {
  const entries = (options.model ?? ["gan"]).map((name) => MODELS[name]);
  // A script may set a preset or an ensemble once for any list of models.
  const idle = [...ADVERSARIAL.slice(2), "factors" as const, "features" as const].find(
    (name) => options[name] !== undefined && !entries.some(({ takes }) => takes.includes(name)),
  );
  if (idle) {
    const flag = `--${idle.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
    throw new InputError(
      "inapplicable-option",
      `None of the chosen models has ${flag}.`,
      `Leave it out, or add ${Object.keys(MODELS).find((name) => MODELS[name].takes.includes(idle))} to --model.`,
    );
  }
  return entries.map(({ takes, make }) =>
    make(Object.fromEntries(takes.flatMap((name) => (options[name] === undefined ? [] : [[name, options[name]]])))),
  );
}

export function addModelOptions(command: Command): Command {
  const count = integerIn(1, 1_000_000);
  const counts = (text: string): number[] => (text === "none" ? [] : text.split(",").map(count));
  const names = Object.keys(MODELS);
  return command
    .optionsGroup("Models:")
    .option("--model <names>", `any of ${names.join(", ")} (default: gan)`, listOf(oneOf(names)))
    .addOption(
      new Option("--preset <name>", "a schedule to suit the data's size, or the authors' (default: quick)").choices([
        "quick",
        "paper",
      ]),
    )
    .option("--ensemble <n>", "the random starts to average", count)
    .addOption(
      new Option("--search <grid>", "choose among 8 settings, or the paper's 384, on the validation months").choices(
        Object.keys(SEARCHES),
      ),
    )
    .option("--hidden <sizes>", "the SDF network's layers, such as 64,64", counts)
    .option("--states <n>", "its LSTM units", count)
    .option("--adversary-hidden <sizes>", "the adversary's layers, or none", counts)
    .option("--adversary-states <n>", "its LSTM units", count)
    .option("--instruments <n>", "its outputs", count)
    .option("--steps <a,b,c>", "the gradient steps of the three phases", counts)
    .option("--rounds <n>", "how often phases 2 and 3 are played", count)
    .option("--forecast-hidden <sizes>", "the layers of the forecast and loading networks", counts)
    .option("--forecast-steps <n>", "their gradient steps", count)
    .option("--learning-rate <rate>", "Adam's step size", decimal)
    .option("--dropout <share>", "the probability of dropping a unit", decimal)
    .option("--factors <n>", "the latent factors of ipca and rp-pca (default: chosen on validation)", count)
    .option("--features <n>", "the size of random-features (default: 1000, or 500 from 50,000 training rows)", count);
}
