import { checkSize } from "../limits.js";
import type { Cell } from "../table/cells.js";
import type { Member } from "./archives.js";
import { allBytes, damaged, type Input, type Sheet } from "./input.js";

/** A stored value as a cell. A moment becomes its day, which `day` gives. */
export function cellOf(value: unknown, day = (moment: Date): string => moment.toJSON()?.slice(0, 10) ?? ""): Cell {
  if (typeof value === "number" || typeof value === "string") return value;
  if (typeof value === "boolean") return Number(value);
  // A long id would lose digits as a number.
  if (typeof value === "bigint") return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  if (value instanceof Date) return day(value);
  return value === null || value === undefined ? "" : "(nested value)";
}

export async function workbookSheets(input: Input, members: readonly Member[]): Promise<Sheet[]> {
  checkSize(
    input.source,
    members.reduce((sum, { size }) => sum + size, 0),
    "bytes of spreadsheet, once unpacked",
  );
  // The library unpacks everything in memory, trusting the sizes and checking no checksum.
  for (const member of members) for await (const chunk of member.chunks()) void chunk;
  const { default: readWorkbook } = await import("read-excel-file/universal");
  const sheets = await readWorkbook((await allBytes(input)).buffer).catch((error) =>
    Promise.reject(damaged(input.source, "a workbook", error)),
  );
  return sheets.map(({ sheet: name, data }) => ({
    name,
    source: sheets.length > 1 ? `sheet ${JSON.stringify(name)} of ${input.source}` : input.source,
    async *batches() {
      yield { rows: data.map((cells, row) => ({ line: row + 1, cells: cells.map((cell) => cellOf(cell)) })), share: 1 };
    },
  }));
}
