"""The affine model's log-likelihood by statsmodels' Kalman filter, with its own bond prices.

Reads JSON on standard input: `maturities` (years), `rows` (yields in percent, null where empty), `periodsPerYear`,
`anchors` (the three maturities that define the factors), `origin`, `values` (the parameters) and `repeats`.
Prints the log-likelihood, and the milliseconds of one evaluation and of its filter alone.
"""
import json
import sys
import time

import numpy as np
import statsmodels
from scipy.linalg import expm, solve_continuous_lyapunov
from statsmodels.tsa.statespace.kalman_filter import KalmanFilter

NAMES = ["level", "slope", "curvature"]
COMBINATIONS = np.array([[1, 0, 0], [1, -1, 0], [-0.5, -0.5, 1]])


def diffusion_of(values):
    lower = np.zeros((3, 3))
    for i, name in enumerate(NAMES):
        rest = values[f"{name}.volatility"]
        for j in range(i):
            link = values[f"{name}.link.{NAMES[j]}"]
            lower[i, j] = rest * np.tanh(link)
            rest /= np.cosh(link)
        lower[i, i] = rest
    return lower


def update(model, case):
    """Prices in the cascade's own coordinates, where the short rate is `origin` plus the last factor."""
    values = case["values"]
    k1, k2, k3 = (values[f"speed{i}"] for i in (1, 2, 3))
    speeds = np.array([[k1, 0, 0], [-k2, k2, 0], [0, -k3, k3]])
    carry = np.linalg.inv(speeds)
    last = carry[2]

    def integrated(years):
        decay = expm(-speeds * years)
        return decay, last - last @ decay

    rotation = COMBINATIONS @ np.array([integrated(years)[1] / years for years in case["anchors"]])
    inverse = np.linalg.inv(rotation)
    lower = diffusion_of(values)
    shocks = lower @ lower.T
    own = inverse @ shocks @ inverse.T
    stationary = solve_continuous_lyapunov(speeds, own)
    design, intercepts = [], []
    for years in case["maturities"]:
        decay, loading = integrated(years)
        mean = values["pricingDrift"] / rotation[0, 0] * (last * years - loading @ carry)[0]
        variance = years * last @ own @ last - 2 * last @ own @ (loading @ carry) + last @ (stationary - decay @ stationary @ decay.T) @ last
        design.append(loading @ inverse / years)
        intercepts.append(case["origin"] + (mean - variance / 200) / years)

    real = np.diag([values[f"{name}.realSpeed"] for name in NAMES])
    real[:2, 2] = values["level.realPull"], values["slope.realPull"]
    centre = np.array([values[f"{name}.realMean"] for name in NAMES])
    kept = expm(-real / case["periodsPerYear"])
    spread = solve_continuous_lyapunov(real, shocks)
    model["design"] = np.array(design)
    model["obs_intercept"] = np.array(intercepts)
    model["obs_cov"] = values["error"] ** 2 * np.eye(len(design))
    model["transition"] = kept
    model["state_intercept"] = centre - kept @ centre
    model["state_cov"] = spread - kept @ spread @ kept.T
    model.initialize_known(centre, spread)


def milliseconds(work, repeats):
    start = time.process_time()
    for _ in range(repeats):
        work()
    return 1000 * (time.process_time() - start) / repeats


def evaluate(case):
    rows = np.array(case["rows"], dtype=float)
    model = KalmanFilter(k_endog=rows.shape[1], k_states=3)
    model.bind(rows)
    model["selection"] = np.eye(3)

    def whole():
        update(model, case)
        return model.loglike()

    whole()
    timings = {"evaluation": milliseconds(whole, case["repeats"]), "filter": milliseconds(model.loglike, case["repeats"])}
    # Its default leaves the recursion for the variance a little early, which costs the last digits.
    model.tolerance = 0
    return {"logLikelihood": whole(), "statsmodels": statsmodels.__version__, **timings}


if __name__ == "__main__":
    print(json.dumps(evaluate(json.load(sys.stdin))))
