/** The build of a published package; `entry` maps each file in dist/ to its source. */
export const library = (entry = { index: "src/index.ts" }) => ({
  entry,
  format: "esm",
  target: "es2023",
  sourcemap: true,
  clean: true,
  removeNodeProtocol: false,
});
