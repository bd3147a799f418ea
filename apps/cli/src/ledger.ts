import { isUtf8 } from "node:buffer";
import { readFile, realpath } from "node:fs/promises";
import { join } from "node:path";
import {
  InputError,
  isInputError,
  type Fit,
  type Job,
  type Ledger,
  type LedgerUpdate,
  type Plain,
} from "@eigenprice/core";
import { writeWhole } from "@eigenprice/core/node";
import { csvPieces } from "@eigenprice/datasets/internal";
import { isFileError } from "./disk.js";

/** Goes before a ledger's name where a file of the user's has that name. */
const APART = "eigenprice-";

/** Undefined where there is no such file. */
async function textAt(path: string): Promise<string | undefined> {
  const bytes = await readFile(path).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "ENOENT") throw error;
  });
  if (!bytes) return undefined;
  if (isUtf8(bytes)) return new TextDecoder().decode(bytes);
  // Writing it again would spoil the letters that cannot be read.
  throw new InputError("not-utf-8", `${path} is not in UTF-8.`, 'Save it as "CSV UTF-8".');
}

/** A ledger that was once put apart stays there, so that it is never split in two. */
async function findLedger(folder: string, ledger: Ledger): Promise<{ path: string; text: string }> {
  const [usual, apart] = [ledger.file, APART + ledger.file].map((name) => join(folder, name));
  const textApart = await textAt(apart);
  if (textApart !== undefined) return { path: apart, text: textApart };
  const text = await textAt(usual);
  if (text === undefined || ledger.recognises(text)) return { path: usual, text: text ?? "" };
  console.error(`${usual} is not eigenprice's. It is left alone, and ${apart} is kept in its place.`);
  return { path: apart, text: "" };
}

/** A ledger that cannot be read or written is left as it is, and does not cost the user the fit. */
async function updateLedger(folder: string, ledger: Ledger, fit: Fit, data: Plain): Promise<LedgerUpdate> {
  let update: LedgerUpdate = { diagnostics: [] };
  try {
    const { path, text } = await findLedger(folder, ledger);
    update = await ledger.extend(text, fit, data);
    // A link to a file elsewhere stays a link.
    if (update.content) await writeWhole(await realpath(path).catch(() => path), csvPieces(update.content));
    return update;
  } catch (error) {
    if (!isInputError(error) && !isFileError(error)) throw error;
    const remedy = isInputError(error) ? error.remedy : "Close any program that has it open, and check the disk.";
    const failure = {
      code: "record-not-kept",
      severity: "warning" as const,
      message: `This run is not in ${ledger.file}, which is left as it was. ${error.message}`,
      remedy: `${remedy} Then run the same command again.`,
    };
    return { ...update, diagnostics: [failure, ...update.diagnostics] };
  }
}

/**
 * Extends a job's ledger, if it has one, and gives the fit with what that found. The ledger is not among the folder's
 * listed results, so it is never moved aside with them.
 */
export async function keepLedger(folder: string, { ledger, estimator }: Job, fit: Fit, data: Plain): Promise<Fit> {
  if (!ledger) return fit;
  const { diagnostics, tables = [], answerTables = [] } = await updateLedger(folder, ledger, fit, data);
  const { report } = fit.saved;
  const answer = report.answer && { ...report.answer, tables: [...(report.answer.tables ?? []), ...answerTables] };
  return estimator.restore({
    ...fit.saved,
    report: {
      ...report,
      ...(answer && { answer }),
      diagnostics: [...diagnostics, ...report.diagnostics],
      tables: [...tables, ...report.tables],
    },
  });
}
