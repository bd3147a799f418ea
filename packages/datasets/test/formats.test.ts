import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { strToU8, zipSync } from "fflate";
import { parquetWriteBuffer } from "hyparquet-writer";
import { dump } from "npyjs";
import { afterAll, describe, expect, it } from "vitest";
import writeWorkbook from "write-excel-file/node";
import { decodePanel, decodeSeries } from "../src/index.js";
import { readAuthorsLayout } from "../src/node/authors-layout.js";

const dates = ["1999-12-31", "2000-01-31", "2000-02-29"];
const [a, b] = [
  [1.25, NaN, -3],
  [4, 5, 6],
];
const expected = {
  dates,
  periodsPerYear: 12,
  names: ["a", "b"],
  columns: [Float64Array.from(a), Float64Array.from(b)],
};
const csv = strToU8(["date,a,b", ...dates.map((date, t) => `${date},${a[t]},${b[t]}`)].join("\n"));
const moments = dates.map((date) => new Date(date));

const npy = (values, shape = [values.length]) => new Uint8Array(dump(values, shape));
const edited = (bytes: Uint8Array, from: string, to: string) =>
  Buffer.from(Buffer.from(bytes).toString("latin1").replace(from, to), "latin1");
const npz = (arrays: Record<string, Uint8Array>) =>
  zipSync(Object.fromEntries(Object.entries(arrays).map(([key, bytes]) => [`${key}.npy`, bytes])));
const parquet = (days: Date[], kvMetadata?) =>
  new Uint8Array(
    parquetWriteBuffer({
      rowGroupSize: 2,
      kvMetadata,
      columnData: [
        { name: "a", data: [1.25, null, -3], type: "DOUBLE" },
        { name: "b", data: b.map(BigInt), type: "INT64" },
        { name: "date", data: days, type: "TIMESTAMP" },
      ],
    }),
  );
const grid = [
  ["Yields"],
  [],
  ["Date", "a", "b"],
  ...moments.map((value, t) => [{ value, format: "dd/mm/yyyy" }, a[t] || null, b[t]]),
];
const workbook = (sheets: Record<string, unknown[][]>) =>
  writeWorkbook(Object.entries(sheets).map(([sheet, data]) => ({ sheet, data })) as never).toBuffer();

describe("one table", () => {
  it.each<[string, () => Uint8Array | Promise<Uint8Array>]>([
    ["gzip", () => gzipSync(csv)],
    ["zip, beside notes", () => zipSync({ "README.txt": strToU8("Yields."), "__MACOSX/._y.CSV": csv, "y.CSV": csv })],
    ["xlsx, after a sheet of notes", () => workbook({ Notes: [["Read me"]], Data: grid })],
    ["Parquet", () => parquet(moments)],
    ["Parquet inside zip", () => zipSync({ "y.parquet": parquet(moments) })],
    [
      "Parquet with Tokyo's midnights",
      () =>
        parquet(
          moments.map((day) => new Date(+day - 9 * 36e5)),
          [
            {
              key: "pandas",
              value: JSON.stringify({ columns: [{ field_name: "date", metadata: { timezone: "Asia/Tokyo" } }] }),
            },
          ],
        ),
    ],
    [
      "npz, an array a column",
      () => npz({ date: npy(dates), a: npy(Float64Array.from(a)), b: npy(Int32Array.from(b)) }),
    ],
    [
      "npz, by row",
      () =>
        npz({
          date: npy(dates),
          variable: npy(["a", "b"]),
          data: npy(Float64Array.from(a.flatMap((x, t) => [x, b[t]])), [3, 2]),
        }),
    ],
    [
      "npz, by column",
      () =>
        npz({
          date: npy(dates),
          variable: npy(["a", "b"]),
          data: edited(npy(Float64Array.from([...a, ...b]), [3, 2]), "False", "True "),
        }),
    ],
  ])("reads the same from %s", async (_, bytes) => {
    expect(await decodeSeries(await bytes())).toEqual(expected);
  });

  it("reads pandas' months from Parquet", async () => {
    const kvMetadata = [
      { key: "pandas", value: JSON.stringify({ columns: [{ field_name: "date", numpy_type: "period[M]" }] }) },
    ];
    const columnData = [
      { name: "date", data: [-1n, 360n] },
      { name: "a", data: [1.5, 2.5] },
    ];
    expect((await decodeSeries(new Uint8Array(parquetWriteBuffer({ kvMetadata, columnData })))).dates).toEqual([
      "1969-12-01",
      "2000-01-01",
    ]);
  });

  it("asks which of two like sheets to read", async () => {
    const bytes = await workbook({ US: grid.slice(0, 5), Euro: grid });
    await expect(decodeSeries(bytes)).rejects.toMatchObject({
      code: "several-tables",
      remedy: expect.stringContaining('2 "Euro"'),
    });
    for (const sheet of ["euro", 2]) expect(await decodeSeries(bytes, { sheet })).toEqual(expected);
    await expect(decodeSeries(bytes, { sheet: "UK" })).rejects.toMatchObject({ code: "unknown-sheet" });
  });

  it("reads a wide table as a panel of the cells that have a value", async () => {
    const panel = await decodePanel(csv);
    expect(panel).toMatchObject({
      ids: ["a", "b"],
      names: ["ret"],
      offsets: Int32Array.of(0, 2, 3, 5),
      idOfRow: Int32Array.of(0, 1, 1, 0, 1),
    });
    expect([...panel.columns[0]]).toEqual([1.25, 4, 5, -3, 6]);
    expect(panel.columns[0].buffer).toBeInstanceOf(SharedArrayBuffer);
  });

  it("is the same wherever the file's blocks end", async () => {
    const rows = Array.from(
      { length: 8000 },
      (_, i) => `${1600 + (i % 400)}-01-01,"é\r\n${Math.floor(i / 400)}",${i}.5`,
    );
    const panel = await decodePanel(strToU8(["date,id,x", ...rows].join("\r\n")));
    expect([panel.dates.length, panel.ids.length, panel.ids[3], panel.columns[0].at(-1)]).toEqual([
      400,
      20,
      "é\n11",
      3999.5,
    ]);
  });
});

describe("a bad file", () => {
  const stating = (size: number) => {
    const bytes = Buffer.from(zipSync(Object.fromEntries([..."abcdefghij"].map((name) => [name, csv]))));
    for (let at = bytes.indexOf("PK\x01\x02"); at >= 0; at = bytes.indexOf("PK\x01\x02", at + 1))
      bytes.writeUInt32LE(size, at + 24);
    return bytes;
  };
  const repeated = (text: string) =>
    Buffer.concat([gzipSync("date,a\n"), ...Array(4000).fill(gzipSync(Buffer.alloc(1e7, text)))]);
  it.each<[string, string, () => Uint8Array]>([
    ["damaged-file", "a cut gzip", () => gzipSync(csv).subarray(0, -12)],
    ["damaged-file", "a cut zip", () => zipSync({ csv }).subarray(0, -40)],
    ["damaged-file", "a zip with a changed digit", () => edited(zipSync({ csv }, { level: 0 }), "1.25", "7.25")],
    ["damaged-file", "a zip that understates its size", () => stating(20)],
    ["damaged-file", "a cut Parquet file", () => parquet(moments).subarray(0, -9)],
    [
      "unknown-arrays",
      "arrays that do not fit",
      () => npz({ date: npy(dates), data: npy(new Float64Array(4), [2, 2]) }),
    ],
    ["file-too-large", "a zip of 40 GB", () => stating(4e9)],
    ["file-too-large", "a gzip of one 40 GB line", () => repeated("1")],
    ["file-too-large", "a gzip of 40 GB of rows", () => repeated("2000-01,1\n")],
  ])(
    "is refused with %s: %s",
    async (code, _, bytes) => {
      await expect(decodeSeries(bytes())).rejects.toMatchObject({ code });
    },
    30_000,
  );
});

describe("the authors' layout", () => {
  const folder = mkdtempSync(join(tmpdir(), "authors-"));
  afterAll(() => rmSync(folder, { recursive: true }));

  it("joins the three splits, without the absent stocks, under one calendar", async () => {
    for (const kind of ["char", "macro"]) mkdirSync(join(folder, kind));
    ["train", "valid", "test"].forEach((split, i) => {
      const year = 1967 + 24 * i;
      const data = npy(Float64Array.of(0.5, 0.25, -99.99, -99.99, i, 1, 2, 3), [2, 2, 2]);
      const date = npy(Int32Array.of(year * 1e4 + 131, year * 1e4 + 228));
      writeFileSync(join(folder, "char", `Char_${split}.npz`), npz({ date, variable: npy(["RET", "size"]), data }));
      const months = npy([1, 2].map((month) => `${month}/1/${String(year).slice(2)}`));
      writeFileSync(
        join(folder, "macro", `macro_${split}.npz`),
        npz({ date: months, data: npy(Float64Array.of(i, 10 + i), [2, 1]) }),
      );
    });
    const { panel, macro, ...ends } = await readAuthorsLayout(folder, { dateOrder: "mdy" });
    expect(ends).toEqual({ trainTo: "1967-02-28", validateTo: "1991-02-28" });
    expect(panel).toMatchObject({ names: ["ret", "size"], offsets: Int32Array.of(0, 1, 3, 4, 6, 7, 9) });
    expect([...panel.columns[0]]).toEqual([0.5, 0, 2, 0.5, 1, 2, 0.5, 2, 2]);
    expect(macro).toMatchObject({ dates: panel.dates, columns: [Float64Array.of(0, 10, 1, 11, 2, 12)] });
  });
});
