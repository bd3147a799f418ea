import { serveSlices } from "@eigenprice/executors/browser";
import { plugins } from "../registry.js";

serveSlices(plugins);
