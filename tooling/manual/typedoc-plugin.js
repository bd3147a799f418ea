// Names each module as it is imported, and lists each component's options from the schema that validates them.
import { readdirSync, readFileSync } from "node:fs";
import { Comment, Converter, ReflectionKind } from "typedoc";

const code = (value) => `\`${JSON.stringify(value)}\``;

function valuesOf({ anyOf, enum: choices, const: only, type, items, minimum, maximum }) {
  if (anyOf) return anyOf.map(valuesOf).join(" or ");
  if (choices || only !== undefined) return (choices ?? [only]).map(code).join(", ");
  if (type === "array" && items) return `list of ${valuesOf(items)}`;
  const from = minimum > Number.MIN_SAFE_INTEGER ? ` from ${minimum}` : "";
  const to = maximum < Number.MAX_SAFE_INTEGER ? ` to ${maximum}` : "";
  return type ? `${type}${from}${to}` : "component";
}

function rowsOf(schema, prefix = "") {
  return Object.entries(schema.properties ?? {}).flatMap(([name, option]) => {
    // The insides of a warm start or a saved rule are not for users to write.
    if (prefix && !option.description) return [];
    const usual = "default" in option ? code(option.default) : schema.required?.includes(name) ? "required" : "";
    const cells = [`\`${prefix}${name}\``, valuesOf(option), usual, option.description ?? ""];
    const row = `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
    return [row, ...[option, ...(option.anyOf ?? [])].flatMap((part) => rowsOf(part, `${prefix}${name}.`))];
  });
}

function addOptions(reflection, { use, description, options }) {
  const rows = rowsOf(options.toJSONSchema({ io: "input", unrepresentable: "any" }));
  const table = rows.length > 0 ? ["| Option | Values | Default | Meaning |", "|---|---|---|---|", ...rows] : [];
  reflection.comment ??= new Comment([{ kind: "text", text: `${description}.` }]);
  reflection.comment.summary.push({
    kind: "text",
    text: `\n\nIn a config it is \`"use": "${use}"\`.\n\n${table.join("\n")}`,
  });
}

export async function load(app) {
  const packages = new URL("../../packages/", import.meta.url);
  const built = {};
  for (const name of readdirSync(packages)) built[name] = await import(new URL(`${name}/dist/index.js`, packages));

  app.converter.on(Converter.EVENT_RESOLVE_BEGIN, ({ project }) => {
    for (const module of project.getChildrenByKind(ReflectionKind.Module)) {
      const [name, , ...folders] = module.name.split("/");
      module.name = ["@eigenprice", name, ...folders.slice(-1)].join("/");
      if (folders.length > 0) continue;
      const { description } = JSON.parse(readFileSync(new URL(`${name}/package.json`, packages), "utf8"));
      module.comment = new Comment([{ kind: "text", text: `${description}.` }]);
      for (const child of module.children) {
        const definition = built[name][child.name]?.definition;
        if (definition) addOptions(child, definition);
      }
    }
  });
}
