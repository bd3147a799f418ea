import { mean } from "@eigenprice/numerics";
import FFT from "fft.js";

// Summing this many lags costs about as much as a transform, which gives them all. Most chains need far fewer.
const SUMMED_LAGS = 128;

function centredChain(chain: Float64Array): Float64Array {
  const centre = mean(chain);
  const centred = new Float64Array(chain.length);
  for (let t = 0; t < chain.length; t++) centred[t] = chain[t] - centre;
  return centred;
}

function productsAt(centred: Float64Array, lag: number): number {
  let total = 0;
  for (let t = lag; t < centred.length; t++) total += centred[t] * centred[t - lag];
  return total;
}

/** `productsAt` for every lag, summed over the chains. */
function allProducts(chains: readonly Float64Array[]): Float64Array {
  // Padding to twice the length keeps the transform from wrapping round.
  const fft = new FFT(2 ** Math.ceil(Math.log2(2 * chains[0].length)));
  const padded = new Float64Array(fft.size);
  const [spectrum, power] = [0, 1].map(() => new Float64Array(2 * fft.size));
  for (const chain of chains) {
    padded.set(chain);
    fft.realTransform(spectrum, padded);
    fft.completeSpectrum(spectrum);
    for (let i = 0; i < spectrum.length; i += 2) power[i] += spectrum[i] ** 2 + spectrum[i + 1] ** 2;
  }
  fft.inverseTransform(spectrum, power);
  return chains[0].map((_, lag) => spectrum[2 * lag]);
}

/** The chains' average autocovariance, by lag. Each chain is taken about its own mean, with its length as divisor. */
export function autocovarianceOf(chains: readonly Float64Array[]): (lag: number) => number {
  const centred = chains.map(centredChain);
  const draws = chains.length * chains[0].length;
  const summed: number[] = [];
  let transformed: Float64Array | undefined;
  return (lag) => {
    if (lag >= SUMMED_LAGS) return (transformed ??= allProducts(centred))[lag] / draws;
    return (summed[lag] ??= centred.reduce((total, chain) => total + productsAt(chain, lag), 0) / draws);
  };
}
