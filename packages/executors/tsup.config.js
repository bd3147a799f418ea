import { library } from "@eigenprice/config/tsup";

export default library({
  index: "src/index.ts",
  node: "src/node/index.ts",
  browser: "src/browser/index.ts",
  queue: "src/node/queue/index.ts",
  worker: "src/node/worker.ts",
});
