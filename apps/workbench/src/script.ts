/** A config, the stem of its file's name, and the arguments of `eigenprice` that run it. */
export type Command = { readonly stem: string; readonly json: string; readonly args: string };

export const quoted = (word: string): string => `'${word.replaceAll("'", `'\\''`)}'`;

/**
 * A shell script that runs the command however eigenprice was installed. `served` is the Node and the script that
 * served the page, if any. They come first, since the same build gives the same fit.
 */
export function scriptFor({ stem, json, args }: Command, [node = "", main = ""]: readonly string[]): string {
  // JSON escapes line breaks, so no name can end the quoted document early.
  return `#!/bin/sh
# Repeats a fit from the eigenprice workbench. Run it in the folder that holds the data.
set -e
node=${quoted(node)}
main=${quoted(main)}
project=$PWD
while [ -n "$project" ] && [ ! -x "$project/node_modules/.bin/eigenprice" ]; do project=\${project%/*}; done

if [ -x "$node" ] && [ -f "$main" ]; then
  eigenprice() { "$node" "$main" "$@"; }
elif [ -x "$project/node_modules/.bin/eigenprice" ]; then
  eigenprice() { "$project/node_modules/.bin/eigenprice" "$@"; }
elif ! command -v eigenprice >/dev/null; then
  echo "eigenprice is neither on the PATH nor installed in this folder's project." >&2
  echo "In its clone, run: npm run install-command" >&2
  exit 127
fi

cat > ${stem}.config.json <<'END'
${json}END
eigenprice ${args} "$@"
`;
}
