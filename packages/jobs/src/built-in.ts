import type { Plugin } from "@eigenprice/core";
import { plugin as curveEvaluation } from "@eigenprice/curve-evaluation";
import { plugin as curveLikelihood } from "@eigenprice/curve-likelihood";
import { plugin as eigenbasis } from "@eigenprice/eigenbasis";
import { plugin as emm } from "@eigenprice/emm-mcmc";
import { plugin as quantile } from "@eigenprice/quantile-dtar";
import { plugin as evaluation } from "@eigenprice/sdf-evaluation";
import { plugin as gan } from "@eigenprice/sdf-gan";
import { plugin as linear } from "@eigenprice/sdf-linear";
import { plugin as snp } from "@eigenprice/snp-auxiliary";
import { plugin as termStructure } from "@eigenprice/term-structure";
import { name, version } from "../package.json";

const parts = [eigenbasis, termStructure, snp, emm, curveLikelihood, curveEvaluation, quantile, gan, linear, evaluation];

/** Every built-in component. */
export const plugin: Plugin = { contract: 1, name, version, components: parts.flatMap((part) => part.components) };
