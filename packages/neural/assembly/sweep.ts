// A dense network, forward and backward, on blocks of rows small enough to stay in the cache. Layers lie at address 0.
import { generalHead, singleHead, singleHeadBack, spreadSeeds } from "./heads";
import { BLOCK, Layer, LAYER_BYTES } from "./layer";
import { dense, sparse, suitsSparse } from "./products";
import { subsets, suitsSubsets } from "./subsets";
import { activate, gate, gateSeeds, mix, transposeMasks } from "./units";

function layerAt(index: i32): Layer {
  return changetype<Layer>(index * LAYER_BYTES);
}

/** out = start + a b, for a row of `a` at a time. `masks` is 0 where `a` has no zeros to skip. */
function byRows(
  masks: i32,
  words: i32,
  a: i32,
  aRow: i32,
  rows: i32,
  depth: i32,
  b: i32,
  width: i32,
  start: i32,
  out: i32,
): void {
  if (masks && suitsSparse(width)) sparse(masks, words, a, aRow, 4, rows, b, width, width, start, 0, out);
  else dense(a, aRow, 4, rows, depth, b, width, width, start, 0, out);
}

function forward(index: i32, x: i32, rows: i32): void {
  const layer = layerAt(index),
    below = layerAt(index - 1);
  if (index == 0)
    byRows(0, 0, x, 4 * layer.inputs, rows, layer.inputs, layer.weights, layer.width, layer.bias, layer.values);
  else
    byRows(
      below.rowMasks,
      below.words,
      below.values,
      below.width,
      rows,
      layer.inputs,
      layer.weights,
      layer.width,
      layer.bias,
      layer.values,
    );
}

function inputOf(index: i32, x: i32): i32 {
  return index == 0 ? x : layerAt(index - 1).values;
}

/** The rows of `x` are not padded. */
function inputStrideOf(index: i32): i32 {
  return index == 0 ? 4 * layerAt(0).inputs : layerAt(index).inputWidth;
}

function addWeightGradient(index: i32, x: i32, rows: i32, masked: bool): void {
  const layer = layerAt(index);
  const input = inputOf(index, x);
  const stride = inputStrideOf(index);
  const units = layer.width >> 2,
    width = layer.inputWidth,
    sum = layer.weightGradient;
  if (masked && suitsSparse(width)) {
    transposeMasks(layer, rows);
    sparse(layer.unitMasks, 1, layer.deltas, 4, layer.width, units, input, stride, width, sum, width, sum);
  } else dense(layer.deltas, 4, layer.width, units, rows, input, stride, width, sum, width, sum);
}

function passDown(layer: Layer, rows: i32, masked: bool, zeros: i32, out: i32): void {
  const masks = masked ? layer.rowMasks : 0;
  byRows(
    masks,
    layer.words,
    layer.deltas,
    layer.width,
    rows,
    layer.width >> 2,
    layer.transposed,
    layer.inputWidth,
    zeros,
    out,
  );
}

/**
 * Goes back through the layer below a single linear unit without forming its deltas, each of which is its row's seed
 * times its unit's weight in the head, or else zero. `out` is 0 if nothing is to be passed down.
 */
// prettier-ignore
function backBySubsets(index: i32, x: i32, rows: i32, seeds: i32, scale: f32, table: i32, zeros: i32, out: i32): void {
  const layer = layerAt(index), weights = layerAt(index + 1).transposed;
  const input = inputOf(index, x);
  const stride = inputStrideOf(index);
  const units = layer.width >> 2, width = layer.inputWidth, sum = layer.weightGradient;
  gateSeeds(layer, rows, scale, seeds, weights);
  transposeMasks(layer, rows);
  subsets(table, layer.unitMasks, 1, weights, seeds, units, rows, input, stride, width, sum, width, sum);
  if (!out) return;
  subsets(table, layer.rowMasks, layer.words, seeds, weights, rows, units, layer.transposed, width, width, zeros, 0, out);
}

/**
 * `units` are those of the last layer. `seeds`, `targets` and `slopes` are 0 where they are not wanted. `table` is the
 * working memory of `subsets`.
 */
// prettier-ignore
export function sweep(
  hidden: i32, units: i32, isTanh: bool, zeros: i32, count: i32, firstRow: i32,
  key: u32, threshold: i32, scale: f32, x: i32, outputs: i32, seeds: i32, targets: i32, slopes: i32, table: i32,
): void {
  const head = layerAt(hidden), first = layerAt(0);
  const stride: i32 = 4 * units;
  const isSingle = units == 1 && !isTanh && hidden > 0;
  const bySubsets = isSingle && suitsSubsets(layerAt(hidden - 1));
  for (let done = 0; done < count; done += BLOCK) {
    const rows = min(BLOCK, count - done);
    const input = x + 4 * done * first.inputs, output = outputs + done * stride, seed = seeds ? seeds + done * stride : 0;
    const target = targets ? targets + 4 * done : 0;
    for (let index = 0; index < hidden; index++) {
      forward(index, input, rows);
      activate(layerAt(index), rows, mix(key + index), firstRow + done, threshold, scale);
    }
    if (isSingle) singleHead(head, layerAt(hidden - 1), rows, output);
    else {
      forward(hidden, input, rows);
      generalHead(head, isTanh, rows, stride, output, seed, target);
    }
    if (!seeds) continue;

    if (isSingle) singleHeadBack(head, layerAt(hidden - 1), rows, output, seed, target);
    if (isSingle && !bySubsets) spreadSeeds(head, layerAt(hidden - 1), rows, seed);
    for (let index = isSingle ? hidden - 1 : hidden; index >= 0; index--) {
      const layer = layerAt(index), masked = index < hidden;
      const out = index > 0 ? layerAt(index - 1).deltas : slopes ? slopes + done * first.inputWidth : 0;
      if (bySubsets && index == hidden - 1) {
        backBySubsets(index, input, rows, seed, scale, table, zeros, out);
        continue;
      }
      if (masked) gate(layer, rows, scale);
      addWeightGradient(index, input, rows, masked);
      if (out) passDown(layer, rows, masked, zeros, out);
    }
  }
}
