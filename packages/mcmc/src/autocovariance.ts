import { mean } from "@eigenprice/numerics";
import FFT from "fft.js";

/** The autocovariances of a chain at every lag, with its length as divisor. */
export function autocovariances(chain: Float64Array): Float64Array {
  // Padding to twice the length keeps the transform from wrapping round.
  const fft = new FFT(2 ** Math.ceil(Math.log2(2 * Math.max(2, chain.length))));
  const centre = mean(chain);
  const padded = new Float64Array(fft.size);
  chain.forEach((value, t) => (padded[t] = value - centre));
  const [spectrum, result] = [0, 1].map(() => new Float64Array(2 * fft.size));
  fft.realTransform(spectrum, padded);
  fft.completeSpectrum(spectrum);
  for (let i = 0; i < spectrum.length; i += 2)
    [spectrum[i], spectrum[i + 1]] = [spectrum[i] ** 2 + spectrum[i + 1] ** 2, 0];
  fft.inverseTransform(result, spectrum);
  return chain.map((_, lag) => result[2 * lag] / chain.length);
}
