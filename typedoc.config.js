export default {
  name: "eigenprice",
  entryPoints: ["packages/*/src/index.ts", "packages/*/src/{node,browser}/index.ts", "packages/*/src/node/queue/index.ts"],
  plugin: ["./tooling/manual/typedoc-plugin.js"],
  readme: "none",
  out: "api",
  disableSources: true,
  // `npm run typecheck` does that.
  skipErrorChecking: true,
  validation: { notExported: false },
};
