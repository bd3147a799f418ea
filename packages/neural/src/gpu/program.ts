// A launch as a whole WGSL program.
import { keepThreshold } from "../kernels/dropout.js";
import { float, type DeviceArray, type Launch } from "./shaders.js";

/** A step has a dropout key for each of this many networks, and then Adam's step size. */
export const STEP_KEYS = 8;
/** A uniform buffer's size is a multiple of four words. */
export const STEP_WORDS = STEP_KEYS + 4;

const PRELUDE = `
  struct Now { keys: array<vec4u, ${STEP_KEYS / 4}>, stepSize: f32 }

  fn scramble(value: u32) -> u32 {
    var h = (value ^ (value >> 16u)) * 0x7feb352du;
    h = (h ^ (h >> 15u)) * 0x846ca68bu;
    return h ^ (h >> 16u);
  }

  fn isKept(key: u32, row: u32, unit: u32, threshold: i32) -> bool {
    let hash = scramble(scramble(scramble(key) + row) + (4u * (unit >> 3u) + (unit & 3u)) * 0x9e3779b9u);
    return bitcast<i32>(select(hash, hash << 16u, (unit & 4u) != 0u)) < threshold;
  }

  // The formula of assembly/heads.ts, since a driver's own tanh may be out by 1e-5.
  fn squash(x: f32) -> f32 {
    let h = 0.5 * clamp(x, -9.0, 9.0);
    let s = h * h;
    let p = h * (((s + 378.0) * s + 17325.0) * s + 135135.0);
    let q = ((28.0 * s + 3150.0) * s + 62370.0) * s + 135135.0;
    return 2.0 * p * q / (p * p + q * q);
  }

  // Some drivers' exponentials overflow, and give NaN.
  fn sigmoid(x: f32) -> f32 { return 1.0 / (1.0 + exp(-clamp(x, -60.0, 60.0))); }`;

/** Which of a step's keys a network takes, and its probability of keeping a unit. */
export type DeviceDropout = { readonly network: number; readonly keep: number };

export const NO_DEVICE_DROPOUT: DeviceDropout = { network: 0, keep: 1 };

/** WGSL for what `fillMask` gives a unit. */
export function maskOf({ network, keep }: DeviceDropout, layer: number, row: string, unit: string): string {
  if (keep === 1) return "1.0";
  const key = `now.keys[${network >> 2}][${network & 3}] + ${layer >>> 0}u`;
  return `select(0.0, ${float(1 / keep)}, isKept(${key}, ${row}, ${unit}, i32(${keepThreshold(keep)})))`;
}

export type Program = {
  readonly code: string;
  /** What is bound, in order: the sizes, the step's values if it uses them, and then the arrays. */
  readonly sizes: Uint32Array<ArrayBuffer>;
  readonly usesStep: boolean;
  readonly arrays: readonly DeviceArray[];
};

export function programOf({ reads = {}, writes, sizes = {}, declarations = "", body, threads }: Launch): Program {
  const isNamed = (name: string): boolean => new RegExp(`\\b${name}\\[`).test(body);
  const arrays = Object.entries({ ...reads, ...writes }).filter(
    (entry): entry is [string, DeviceArray] => entry[1] !== undefined && isNamed(entry[0]),
  );
  const usesStep = body.includes("now.");
  const names = Object.keys(sizes);
  const bindings = [
    "var<uniform> sizes: Sizes;",
    ...(usesStep ? ["var<uniform> now: Now;"] : []),
    ...arrays.map(
      ([name, { type }]) => `var<storage, ${name in writes ? "read_write" : "read"}> ${name}: array<${type}>;`,
    ),
  ];
  const code = `${PRELUDE}
    struct Sizes { ${names.map((name) => `${name}: u32`).join(", ")} }
    ${bindings.map((text, n) => `@group(0) @binding(${n}) ${text}`).join("\n")}
    ${declarations}
    @compute @workgroup_size(${threads})
    fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
      ${names.map((name) => `let ${name} = sizes.${name};`).join("\n")}
      ${body}
    }`;
  return { code, sizes: Uint32Array.from(Object.values(sizes)), usesStep, arrays: arrays.map(([, array]) => array) };
}
