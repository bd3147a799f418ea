import { isComponent, type Component, type Definition, type Spec } from "./component.js";
import type { Estimator, Fit, SavedFit } from "./contracts/estimator.js";
import type { Method } from "./contracts/method.js";
import type { Registry } from "./contracts/registry.js";
import { damagedFit, InputError, SetupError } from "./errors.js";
import { isRecord, mapRecord } from "./plain.js";
import { rolling } from "./rolling.js";

// Several times the depth of any built-in spec, and far less than would overflow the stack.
const MOST_LEVELS = 100;

type AnyFactory = ((options: never) => Component) & { readonly definition: Definition };

/** What a package offers to apps and workers. Every package with components exports one, named `plugin`. */
export interface Plugin {
  readonly contract: 1;
  readonly name: string;
  readonly version: string;
  readonly components: readonly AnyFactory[];
  /** Its commands and forms. Default: one for each of its estimators that has no role. */
  readonly methods?: readonly Method[];
  /** Tells apart edits that leave the version as it is. `importPlugin` adds a digest of the module's file, after a "+". */
  readonly build?: string;
}

function isSpec(value: unknown): value is Spec {
  return isRecord(value) && typeof value.use === "string";
}

function checkDepth(value: unknown, level = 0): void {
  if (level > MOST_LEVELS) {
    throw new InputError(
      "nested-too-deeply",
      `The options are nested more than ${MOST_LEVELS} levels deep.`,
      "Start from a config that a fit wrote, and put fewer components inside each other.",
    );
  }
  if (Array.isArray(value) || (isRecord(value) && !isComponent(value)))
    for (const part of Object.values(value)) checkDepth(part, level + 1);
}

function checkPlugin({ contract, name, components }: Plugin): void {
  if (contract > 1) {
    throw new SetupError(
      "newer-contract",
      `The plugin ${name} is written to contract ${contract}, and this release knows contract 1.`,
      "Upgrade eigenprice, or install an earlier release of the plugin.",
    );
  }
  if (contract === 1 && Array.isArray(components) && components.every((factory) => factory?.definition)) return;
  throw new SetupError(
    "not-a-plugin",
    `The plugin ${name ?? "given"} is not of the form { contract: 1, name, version, components }.`,
    "List in `components` the factories that defineComponent returns.",
  );
}

/** Whether two factories of one name come from the same build of one package. */
function isCopy({ definition: { release } }: AnyFactory, earlier: AnyFactory | undefined): boolean {
  const other = earlier?.definition.release;
  return release.build !== undefined && release.name === other?.name && release.build === other.build;
}

/** Gathers the plugins' components and core's own `rolling`, so that specs can be rebuilt from them. */
export function createRegistry(plugins: readonly Plugin[]): Registry {
  plugins.forEach(checkPlugin);
  const factories = new Map<string, AnyFactory>();
  for (const { components } of plugins) {
    // A bundled app holds its own copy of a package that may be named as a plugin too.
    for (const factory of components.filter((each) => !isCopy(each, factories.get(each.definition.use)))) {
      const { use, release } = factory.definition;
      const earlier = factories.get(use);
      if (earlier && earlier !== factory) {
        throw new SetupError(
          "duplicate-component",
          `Both ${earlier.definition.release.name} and ${release.name} define "${use}".`,
          "Load only one of them.",
        );
      }
      factories.set(use, factory);
    }
  }
  factories.set(rolling.definition.use, rolling);
  const definitions = [...factories.values()].map((factory) => factory.definition);

  function factoryFor({ use, version }: Spec, isSaved: boolean): AnyFactory {
    const factory = factories.get(use);
    if (!factory) {
      const known = definitions.filter(({ kind }) => kind !== "task").map((definition) => definition.use);
      throw new SetupError(
        "unknown-component",
        `No loaded plugin defines "${use}".`,
        `Load its plugin, or use one of ${known.join(", ")}.`,
      );
    }
    const { definition } = factory;
    const earliest = (isSaved ? definition.opensFrom : undefined) ?? definition.version;
    if (version !== undefined && !(version >= earliest && version <= definition.version)) {
      throw new SetupError(
        "component-version",
        `Version ${version} of "${use}" was asked for, but ${definition.release.name} ${definition.release.version} has version ${definition.version}.`,
        `Install the release of ${definition.release.name} that wrote it.`,
      );
    }
    return factory;
  }

  function revive(value: unknown, isSaved: boolean): unknown {
    const inner = (part: unknown): unknown => revive(part, isSaved);
    if (isComponent(value) || value instanceof Map) return value;
    if (isSpec(value)) return factoryFor(value, isSaved)(inner(value.options) as never);
    if (Array.isArray(value)) return value.map(inner);
    return isRecord(value) ? mapRecord(value, inner) : value;
  }

  function upgrade<S>(spec: S): { spec: S; raised: string[] } {
    checkDepth(spec);
    const raised = new Set<string>();
    function raise(value: unknown): unknown {
      if (Array.isArray(value)) return value.map(raise);
      if (!isSpec(value)) return isRecord(value) ? mapRecord(value, raise) : value;
      const { version } = factoryFor(value, true).definition;
      if ((value.version ?? version) < version) raised.add(value.use);
      return { ...value, version, options: raise(value.options) };
    }
    return { spec: raise(spec) as S, raised: [...raised] };
  }

  function build<Built>(value: unknown, isSaved = false): Built {
    checkDepth(value);
    return revive(value, isSaved) as Built;
  }

  function restore<F extends Fit>(saved: SavedFit): F {
    const estimator = build<Estimator<never, F>>(saved.spec, true);
    try {
      return estimator.restore(saved);
    } catch (error) {
      // An estimator that gives no outline of its payload can only stumble over what is missing.
      throw error instanceof TypeError ? damagedFit(saved.spec.use) : error;
    }
  }

  return { definitions, upgrade, restore, build: (spec) => build(spec), buildWithin: (options) => build(options) };
}
