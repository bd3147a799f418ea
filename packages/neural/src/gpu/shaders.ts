// The three kernels from which networks and losses are built. Each takes its arithmetic as WGSL text, and adds in a
// fixed order, so that a run repeats on one device. Every index must be in range, even in the arm of a `select` that is
// not chosen: WGSL evaluates both, and lets a stray read end the thread.

/** An array on the device. Only `Device` looks into its buffer, so that no other package needs WebGPU's types. */
export type DeviceArray = { readonly buffer: object; readonly length: number; readonly type: "f32" | "u32" };

/** What a kernel's text may name. It can also use the functions of program.ts, and the step's values in `now`. */
export type Names = {
  /** With `writes`, at most eight arrays. One that the text does not name is left out. */
  readonly reads?: Readonly<Record<string, DeviceArray | undefined>>;
  readonly writes: Readonly<Record<string, DeviceArray>>;
  /** Whole numbers. Kernels that differ only in these are compiled once. */
  readonly sizes?: Readonly<Record<string, number>>;
};

/** One launch of a kernel. `body` runs in each `thread` of each `group`. */
export type Launch = Names & {
  readonly declarations?: string;
  readonly body: string;
  readonly threads: number;
  readonly groups: readonly [number, number?, number?];
};

// The most groups along one axis that every adapter allows.
const MOST_GROUPS = 65_535;
const THREADS = 64;
// A product's group is a square of threads with this side, and it takes as many terms of each sum at a time.
const SIDE = 16;

/** A number as WGSL reads a float. */
export const float = (value: number): string => `f32(${value.toExponential()})`;

const spread = (groups: number): Launch["groups"] => [Math.min(groups, MOST_GROUPS), Math.ceil(groups / MOST_GROUPS)];
const GROUP = `(group.y * ${MOST_GROUPS}u + group.x)`;

/** Runs `body` for each `i` below `count`. */
export function each(count: number, { sizes, ...names }: Names, body: string): Launch {
  return {
    ...names,
    sizes: { ...sizes, count },
    threads: THREADS,
    groups: spread(Math.ceil(count / THREADS)),
    body: `let i = ${GROUP} * ${THREADS}u + thread;
      if (i >= count) { return; }
      ${body}`,
  };
}

/** For each `i`, the `term`s from `k = first` up to `end` are added, and `store` is given their `total`. */
export type Sum = {
  readonly first: string;
  readonly end: string;
  /** Statements that come before each term. */
  readonly prepare?: string;
  readonly term: string;
  readonly store: string;
};

/** `count` long sums, each shared among the threads of a group. */
export function sums(
  count: number,
  { sizes, ...names }: Names,
  { first, end, prepare = "", term, store }: Sum,
): Launch {
  const threads = count === 1 ? 4 * THREADS : THREADS;
  return {
    ...names,
    sizes: { ...sizes, count },
    threads,
    groups: spread(count),
    declarations: `var<workgroup> shares: array<f32, ${threads}>;`,
    body: `let i = ${GROUP};
      if (i >= count) { return; }
      var share = 0.0;
      for (var k = ${first} + thread; k < ${end}; k += ${threads}u) {
        ${prepare}
        share += ${term};
      }
      shares[thread] = share;
      workgroupBarrier();
      if (thread > 0u) { return; }
      var total = 0.0;
      for (var k = 0u; k < ${threads}u; k++) { total += shares[k]; }
      ${store}`,
  };
}

/** The `total` at row `m` and column `n` is the sum over `k` of `left` times `right`, and is given to `store`. */
export type Product = {
  readonly rows: number;
  readonly columns: number;
  readonly depth: number;
  /** The terms in one `part` of each sum. Each part is stored by itself. Default: all of them. */
  readonly span?: number;
  readonly left: string;
  readonly right: string;
  readonly store: string;
  /** Neighbours in memory of the left matrix differ in `m`, and not in `k`. */
  readonly isLeftTransposed?: boolean;
};

/** A thread's entries along one side of a tile. Five hold a layer of 64 with its bias. */
const entriesAlong = (size: number): number => (size <= 5 * SIDE ? Math.max(1, Math.ceil(size / SIDE)) : 4);

const repeated = (count: number, text: (n: number) => string): string =>
  Array.from({ length: count }, (_, n) => text(n)).join("\n");

/** A product of matrices, in tiles. A thread's entries are written out one by one, so that they stay in registers. */
export function product({ sizes, ...names }: Names, terms: Product): Launch {
  const { rows, columns, depth, span = Math.max(1, depth), left, right, store, isLeftTransposed } = terms;
  const [down, across] = [rows, columns].map(entriesAlong);
  const [height, width] = [down, across].map((entries) => SIDE * entries);
  const [leftRow, leftTerm] = isLeftTransposed ? ["x", "y"] : ["y", "x"];
  const entries = (text: (a: number, b: number) => string): string =>
    repeated(down, (a) => repeated(across, (b) => text(a, b)));
  return {
    ...names,
    sizes: { ...sizes, rows, columns, depth, span },
    threads: SIDE * SIDE,
    groups: [Math.ceil(rows / height), Math.ceil(columns / width), Math.max(1, Math.ceil(depth / span))],
    declarations: `var<workgroup> lefts: array<array<f32, ${SIDE + 1}>, ${height}>;
      var<workgroup> rights: array<array<f32, ${width}>, ${SIDE}>;`,
    body: `let x = thread % ${SIDE}u;
      let y = thread / ${SIDE}u;
      let part = group.z;
      let top = group.x * ${height}u;
      let side = group.y * ${width}u;
      let end = min(depth, (part + 1u) * span);
      ${entries((a, b) => `var total${a}${b} = 0.0;`)}
      for (var first = part * span; first < end; first += ${SIDE}u) {
        ${repeated(
          down,
          (a) => `{
            let m = top + ${leftRow} + ${SIDE * a}u;
            let k = first + ${leftTerm};
            var value = 0.0;
            if (m < rows && k < end) { value = ${left}; }
            lefts[m - top][k - first] = value;
          }`,
        )}
        ${repeated(
          across,
          (b) => `{
            let n = side + x + ${SIDE * b}u;
            let k = first + y;
            var value = 0.0;
            if (n < columns && k < end) { value = ${right}; }
            rights[y][n - side] = value;
          }`,
        )}
        workgroupBarrier();
        for (var k = 0u; k < ${SIDE}u; k++) {
          ${repeated(down, (a) => `let left${a} = lefts[y + ${SIDE * a}u][k];`)}
          ${repeated(across, (b) => `let right${b} = rights[k][x + ${SIDE * b}u];`)}
          ${entries((a, b) => `total${a}${b} += left${a} * right${b};`)}
        }
        workgroupBarrier();
      }
      ${entries(
        (a, b) => `{
          let m = top + y + ${SIDE * a}u;
          let n = side + x + ${SIDE * b}u;
          let total = total${a}${b};
          if (m < rows && n < columns) { ${store} }
        }`,
      )}`,
  };
}
