export { threads, type ThreadsExecutor, type ThreadsOptions } from "./threads.js";
