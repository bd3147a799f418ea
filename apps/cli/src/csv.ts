import type { Output } from "@eigenprice/core";
import { csvPieces } from "@eigenprice/datasets";

export function outputCsv(output: Output): string {
  return [...csvPieces(output)].join("");
}
