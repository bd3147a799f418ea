// Stricter than Number(), which also reads "0x10" and "Infinity".
const DECIMAL = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;

export function isNumber(cell: string): boolean {
  return DECIMAL.test(cell) && Number.isFinite(Number(cell));
}

/** Whether a cell has the shape YYYY-MM or YYYY-MM-DD, be it a real date or not. */
export function hasDateShape(cell: string): boolean {
  return /^\d{4}-\d\d(?:-\d\d)?$/.test(cell);
}

/** A cell's text, short enough for a message and with control characters made visible. */
export function quoted(cell: string): string {
  return JSON.stringify(cell.length > 40 ? `${cell.slice(0, 40)}…` : cell);
}
