import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, it } from "vitest";

const readme = readFileSync(new URL("../../../README.md", import.meta.url), "utf8");

it("runs the README's library example", () => {
  const [, input] = /```js\n(.*?)```/s.exec(readme);
  const printed = execFileSync(process.execPath, ["--input-type=module"], {
    input,
    cwd: new URL("..", import.meta.url),
    encoding: "utf8",
  });
  expect(printed).toMatch(/Ten-year yield at the mean state: \d\.\d+/);
});
