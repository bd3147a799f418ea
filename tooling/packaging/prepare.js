// npm runs this when it installs the repository from a git URL. pnpm runs it on every install, where there is nothing to do.
import { execSync } from "node:child_process";

if (!process.env.npm_execpath?.includes("pnpm"))
  execSync("npm run -s setup && npm run -s turbo -- bundle", { stdio: "inherit" });
