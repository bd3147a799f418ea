import type { Plugin } from "@eigenprice/core";
import { equal, tangency } from "./given.js";
import { ipcaTask } from "./ipca-task.js";
import { ipca } from "./ipca.js";
import { en, ls } from "./managed.js";
import { momentsTask } from "./moments.js";
import { portfolioSdf } from "./portfolios/portfolio-sdf.js";
import { windowsTask } from "./portfolios/windows.js";
import { featuresTask, randomFeatures } from "./random-features.js";
import { release } from "./release.js";
import { kns, rpPca } from "./shrinkage.js";

export { en, equal, ipca, kns, ls, portfolioSdf, randomFeatures, rpPca, tangency };
export type { PortfolioSdfFit, PortfolioSdfOptions } from "./portfolios/portfolio-sdf.js";
export type {
  EnStatistics,
  KnsStatistics,
  LatentFactorStatistics,
  PortfolioSdfStatistics,
  RandomFeatureStatistics,
} from "./statistics.js";

export const plugin: Plugin = {
  contract: 1,
  ...release,
  components: [
    ls,
    en,
    kns,
    rpPca,
    ipca,
    randomFeatures,
    tangency,
    equal,
    portfolioSdf,
    momentsTask,
    ipcaTask,
    featuresTask,
    windowsTask,
  ],
};
