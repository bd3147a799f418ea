"""Writes reference.json beside this file, from SciPy."""

import json
from pathlib import Path

import scipy
from scipy import special, stats


def gamma_at_score(score, shape):
    tail = stats.norm.sf(abs(score))
    return stats.gamma.ppf(tail, shape) if score < 0 else stats.gamma.isf(tail, shape)


sample = [2.5, -1, 0.25, 7, 3, 3, -4.5, 1]
lower, upper = scipy.stats.quantile(sample, [0.25, 0.75])
bandwidth = 0.9 * min(stats.tstd(sample), (upper - lower) / 1.34) * len(sample) ** -0.2
density = stats.gaussian_kde(sample, bandwidth / stats.tstd(sample))

# Each row holds a function's arguments, then its value.
reference = {
    "source": f"SciPy {scipy.__version__}",
    "normalDensity": [[z, stats.norm.pdf(z)] for z in (-30, 0, 1.5)],
    "normalCdf": [[z, stats.norm.cdf(z)] for z in (-37, -27, -10, -1.96, -1e-3, 0, 0.5, 5)],
    "normalQuantile": [[p, stats.norm.ppf(p)] for p in (1e-300, 1e-10, 0.025, 0.6, 0.999999)],
    "logGamma": [[x, special.gammaln(x)] for x in (1e-5, 0.5, 3.7, 1000)],
    "chiSquaredTail": [
        [x, df, stats.chi2.sf(x, df)] for x, df in ((3.84, 1), (0.01, 4), (12, 7), (400, 7), (1300, 3), (2000, 2000))
    ],
    "gammaAtScore": [
        [score, shape, gamma_at_score(score, shape)]
        for shape in (0.5, 1, 2.5, 30, 1000)
        for score in (-6, -2, 0, 0.5, 3, 6)
    ],
    "sample": {
        "values": sample,
        "variance": stats.tvar(sample),
        "quantiles": [[p, stats.quantile(sample, p)] for p in (0.0, 0.1, 0.5, 0.8, 1.0)],
        "density": [[x, density(x)[0]] for x in (-3, 2)],
    },
}
Path(__file__).with_name("reference.json").write_text(json.dumps(reference))
