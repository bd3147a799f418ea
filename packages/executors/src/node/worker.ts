import { importPlugin } from "@eigenprice/core/node";
import { Tinypool } from "tinypool";
import { answerer } from "../answer.js";

export default answerer(() => Promise.all((Tinypool.workerData as string[]).map(importPlugin)));
