export { queue, type QueueExecutor, type QueueOptions } from "./queue.js";
export { serveQueue, type QueueWorker, type WorkerOptions } from "./serve.js";
