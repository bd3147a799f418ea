import type { Component, Definition, Spec } from "./component.js";
import type { Estimator, Fit, SavedFit } from "./contracts/estimator.js";
import { SetupError } from "./errors.js";
import { isRecord, mapRecord } from "./plain.js";

type AnyFactory = ((options: never) => Component) & { readonly definition: Definition };

/** What a package offers to apps and workers. Every package with components exports one, named `plugin`. */
export interface Plugin {
  readonly contract: 1;
  readonly name: string;
  readonly version: string;
  readonly components: readonly AnyFactory[];
  /** Set by `importPlugin`: a digest of the module's file, which tells apart edits that leave the version as it is. */
  readonly build?: string;
}

/** Rebuilds components from their specs. */
export interface Registry {
  readonly definitions: readonly Definition[];
  /** Rebuilds a component and those inside it. A hand-written spec may leave out `version` and `options`. */
  build<C extends Component>(spec: Pick<Spec, "use"> & Partial<Spec>): C;
  /** The same recipe for today's components, where it names earlier versions that they still open. `raised` names those. */
  upgrade<S extends Pick<Spec, "use">>(spec: S): { spec: S; raised: string[] };
  /** Gives a saved fit its methods. Its components may be of any version that their definitions still open. */
  restore<F extends Fit>(saved: SavedFit): F;
}

function isSpec(value: unknown): value is Spec {
  return isRecord(value) && typeof value.use === "string";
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

/** Gathers the plugins' components, so that specs can be rebuilt from them. */
export function createRegistry(plugins: readonly Plugin[]): Registry {
  plugins.forEach(checkPlugin);
  const factories = new Map<string, AnyFactory>();
  for (const factory of plugins.flatMap((plugin) => plugin.components)) {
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
    if (isSpec(value)) return factoryFor(value, isSaved)(inner(value.options) as never);
    if (Array.isArray(value)) return value.map(inner);
    return isRecord(value) ? mapRecord(value, inner) : value;
  }

  function upgrade<S>(spec: S): { spec: S; raised: string[] } {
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

  return {
    definitions,
    upgrade,
    build: <C extends Component>(spec: Partial<Spec>) => revive(spec, false) as C,
    restore: <F extends Fit>(saved: SavedFit) => (revive(saved.spec, true) as Estimator<never, F>).restore(saved),
  };
}
