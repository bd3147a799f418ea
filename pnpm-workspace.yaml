packages:
  - packages/*
  - apps/*
  - tooling/*
onlyBuiltDependencies:
  - esbuild
