import type { Plugin } from "@eigenprice/core";
import { plugin as builtIn } from "@eigenprice/jobs";
import { plugin as native } from "@eigenprice/native";

/** Everything that ships with the command. It is a file of its own in the build, so that threads can load it. */
export const plugin: Plugin = { ...builtIn, components: [...builtIn.components, ...native.components] };
