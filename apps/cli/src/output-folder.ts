import { mkdir, readFile, rename, stat } from "node:fs/promises";
import { basename, join } from "node:path";
import writeFileAtomic from "write-file-atomic";

/** Lists the files of the run that last wrote here, one a line. */
const MANIFEST = ".results";

const contentOf = (path: string): Promise<string | undefined> => readFile(path, "utf8").catch(() => undefined);
const exists = (path: string): Promise<boolean> =>
  stat(path).then(
    () => true,
    () => false,
  );

async function newArchive(folder: string): Promise<string> {
  for (let number = 1; ; number++) {
    const archive = join(folder, `earlier-${number}`);
    if (await mkdir(archive, { recursive: true })) return archive;
  }
}

/**
 * Writes a run's results. If anything would be changed or left stale, the earlier results first move to a subfolder,
 * whose path is returned.
 */
export async function writeResults(folder: string, files: ReadonlyMap<string, string>): Promise<string | undefined> {
  const listed = (await contentOf(join(folder, MANIFEST)))
    ?.split("\n")
    .filter((name) => name && name === basename(name));
  const present: string[] = [];
  let differs = false;
  for (const name of new Set([...(listed ?? []), ...files.keys()])) {
    if (!(await exists(join(folder, name)))) continue;
    present.push(name);
    differs ||= !files.has(name) || (await contentOf(join(folder, name))) !== files.get(name);
  }
  const archive = differs ? await newArchive(folder) : undefined;
  if (archive) for (const name of present) await rename(join(folder, name), join(archive, name));
  await writeFileAtomic(join(folder, MANIFEST), [...files.keys()].join("\n"));
  for (const [name, content] of files) await writeFileAtomic(join(folder, name), content);
  return archive;
}
