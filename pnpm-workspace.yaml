packages:
  - packages/*
  - apps/*
  - tooling/*
onlyBuiltDependencies:
  - esbuild
ignoredBuiltDependencies:
  - msgpackr-extract
  - webgpu
