/** Orders one month's values at a time, reusing its buffers. A radix sort, since a panel can hold 500 million values. */
export class Ranker {
  /** Fill this, then call `order` or `rank`. */
  readonly values: Float32Array;
  private readonly bits: Int32Array;
  private readonly keys: Int32Array;
  private readonly places: [Int32Array, Int32Array];
  private readonly starts = new Int32Array(4 * 256);

  constructor(capacity: number) {
    this.values = new Float32Array(capacity);
    this.bits = new Int32Array(this.values.buffer);
    this.keys = new Int32Array(capacity);
    this.places = [new Int32Array(capacity), new Int32Array(capacity)];
  }

  /** The places of the finite values among the first `count`, smallest first. Ties keep their order. */
  order(count: number): Int32Array {
    const { values, bits, keys, starts } = this;
    let [from, to] = this.places;
    let finite = 0;
    starts.fill(0);
    for (let i = 0; i < count; i++) {
      if (!Number.isFinite(values[i])) continue;
      // As unsigned integers, these keys have the order of the numbers.
      const key = (keys[i] = bits[i] ^ ((bits[i] >> 31) | 0x80000000));
      for (let byte = 0; byte < 4; byte++) starts[256 * byte + ((key >>> (8 * byte)) & 255)]++;
      from[finite++] = i;
    }
    for (let byte = 0; byte < 4; byte++) {
      for (let at = 256 * byte, total = 0; at < 256 * (byte + 1); at++) {
        total += starts[at];
        starts[at] = total - starts[at];
      }
      for (let i = 0; i < finite; i++) to[starts[256 * byte + ((keys[from[i]] >>> (8 * byte)) & 255)]++] = from[i];
      [from, to] = [to, from];
    }
    return from.subarray(0, finite);
  }

  /** Turns the values into quantiles less 0.5, with ties averaged and 0 for a missing one. Returns their median. */
  rank(count: number): number {
    const { values } = this;
    const order = this.order(count);
    const median = this.median(order);
    for (let i = 0; i < count; i++) if (!Number.isFinite(values[i])) values[i] = 0;
    for (let first = 0, end = 1; first < order.length; first = end++) {
      while (end < order.length && values[order[end]] === values[order[first]]) end++;
      const quantile = (first + end) / (2 * order.length) - 0.5;
      for (let i = first; i < end; i++) values[order[i]] = quantile;
    }
    return median;
  }

  median(order: Int32Array): number {
    return (this.values[order[(order.length - 1) >> 1]] + this.values[order[order.length >> 1]]) / 2;
  }
}
