// What release 0.1.0 stored, when each family of models had a form written for it.
import type { Config } from "../command.js";
import { withConfig, type Draft } from "../draft.js";

/** Its `method`, `inputs` and `estimator` are not needed, since the entry's config has all that they led to. */
export type EarlierDraft = Pick<Draft, "file" | "reading" | "run"> & { readonly others: Draft["uploads"] };

export function upgradeDraft(stored: Draft | EarlierDraft, config: Config): Draft {
  return "others" in stored ? withConfig({ ...stored, uploads: stored.others }, config) : stored;
}

/** Only a yield curve had sliders, one for each of its `factors`. */
export function explorerTitleOf(stored: { explorerTitle?: string; factors?: number }): string | undefined {
  return stored.factors ? "Yield curve" : stored.explorerTitle;
}

/** An entry said only "finished" or "unreliable". */
export const hasEarlierVerdict = ({ verdict }: { verdict?: unknown }): boolean => typeof verdict === "string";
