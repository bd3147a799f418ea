import { ESTIMATORS, MODELS, YIELD_TYPES } from "@eigenprice/jobs";
import type { Command } from "commander";
import { assignments, choice, decimal, integerIn, listOf, oneOf } from "../arguments.js";
import { addFittingOptions, runFits } from "../fitting.js";
import { addAuxiliaryOptions } from "./snp.js";
import { yieldRequests, type YieldsOptions } from "./yield-requests.js";

export function addYields(program: Command): void {
  const command = program
    .command("yields")
    .description("fit and test a pricing kernel, or its rivals, on a yield curve or on one bond yield")
    .argument("<file>", "a data file, or the name of a bundled data set")
    .optionsGroup("The data:")
    .option(
      "--maturities <column=years>",
      "the columns to fit and their maturities, such as r6=0.5,r36=3 (default: from names like m6, 10Y and DGS10)",
      assignments,
    )
    .addOption(choice("--unit <unit>", "needed unless the yields can only be in percent", ["percent", "decimal"]))
    .addOption(
      choice(
        "--yield-type <type>",
        "how the yields are quoted (default: as inferred names say, else zero, continuously compounded)",
        YIELD_TYPES,
      ),
    )
    .option("--periods-per-year <n>", "for a file without dates", integerIn(1, 366))
    .optionsGroup("The model:")
    .option(
      "--model <names>",
      `one or more of ${MODELS.join(", ")} (default: kernel, which by likelihood is the pool unless an option shapes it)`,
      listOf(oneOf(MODELS)),
    )
    .option("--basis <names>", "hermite or laguerre, or one for each factor (default: hermite)")
    .option(
      "--degree <list>",
      "one or more polynomial degrees (default: 4 for one factor, 2 for several)",
      listOf(integerIn(0, 12)),
    )
    .option("--factors <n>", "(default: one for each yield, up to 3; 4 in the pool of a wide curve)", integerIn(1, 4))
    .option("--correlated", "let the factors' shocks be correlated")
    .option("--no-correlated", "keep them independent (default, except in the default model of several yields)")
    .option("--diagonal", "leave out products of different factors")
    .addOption(
      choice("--leading-term <kind>", "the exponential that multiplies the polynomial", [
        "none",
        "linear",
        "quadratic",
      ]),
    )
    .addOption(
      choice("--drift <freedom>", "how the real-world drift may differ from the pricing drift", [
        "pricing",
        "level",
        "speeds",
        "free",
      ]),
    )
    .addOption(choice("--positivity <how>", "how the kernel is kept positive", ["roots", "weights", "squares"]))
    .option("--squares <n>", "the number of squares that make the polynomial", integerIn(1, 100))
    .option(
      "--measurement-error",
      "give each yield an error of its own size (default: one size by likelihood; by EMM, errors only with too few factors)",
    )
    .option("--no-measurement-error", "leave the errors out, which only EMM can")
    .option("--adaptive", "let forecasts follow recent errors and volatility (default: only the pool's do)")
    .option("--no-adaptive", "forecast from each model as it stands")
    .option("--fix <name=value>", "hold a parameter at a value", assignments)
    .addOption(choice("--preset <name>", "the paper's comparison of models, with its SNP orders", ["paper"]))
    .optionsGroup("The test out of sample:")
    .option("--test-from <date>", "score forecasts from this date on, by default beside affine, shadow and the rivals")
    .option(
      "--refit-every <n>",
      "the rows between refits to all earlier ones (default: a year's)",
      integerIn(1, 1_000_000),
    )
    .optionsGroup("The estimator:")
    .addOption(choice("--estimator <name>", "(default: likelihood for several yields, emm for one)", ESTIMATORS))
    .option(
      "--draws <n>",
      "draws kept from each of four chains; it chooses emm unless --estimator is given (default: by EMM until they converge, by likelihood none)",
      integerIn(50, 1_000_000),
    )
    .option(
      "--score-test",
      "add EMM's score test to a likelihood fit; it takes --auxiliary, --squash, --bootstrap and --simulation-length",
    )
    .optionsGroup("EMM, which any of these chooses:")
    .addOption(
      choice(
        "--search <reach>",
        "for several yields: local stays near the likelihood's estimate, global seeks the lowest J (default: local)",
        ["local", "global"],
      ),
    )
    .addOption(
      choice(
        "--criterion <name>",
        "scores is the paper's; anchored also matches means and spreads (default: anchored)",
        ["anchored", "scores"],
      ),
    )
    .addOption(
      choice("--weight <name>", "the estimate of the scores' covariance (default: outer-product)", [
        "outer-product",
        "parzen",
      ]),
    )
    .option(
      "--criterion-power <x>",
      "the chains sample exp(−x · J/2); the paper's is 2 (default: calibrated on the model's own samples)",
      decimal,
    )
    .option(
      "--bootstrap <n>",
      "samples for the bootstrap p-value (default: up to 200 for persistent series)",
      integerIn(0, 10_000),
    )
    .option(
      "--simulation-length <n>",
      "periods simulated for each value of the criterion (default: at least 100000)",
      integerIn(2000, 5_000_000),
    );
  addFittingOptions(addAuxiliaryOptions(command)).action(async (file: string, options: YieldsOptions) =>
    runFits(await yieldRequests(file, options), options),
  );
}
