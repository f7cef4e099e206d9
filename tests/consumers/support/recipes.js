// The recipes of docs/bundlers.md. Tests take them from there, so that what users copy is what was run.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../../scripts/process.ts";

const page = readFileSync(join(root, "docs/bundlers.md"), "utf8");

/** The first code block after this heading. */
export function recipe(heading) {
  const section = page.split(/^#+ /m).find((text) => text.startsWith(`${heading}\n`));
  const code = section?.match(/^```\w*\n(.*?)^```$/ms)?.[1];
  assert.ok(code, `docs/bundlers.md has no recipe for ${heading}`);
  return code;
}

/** Saves a recipe in `folder`, under the name in the comment on its first line. Returns its path. */
export function saveRecipe(heading, folder) {
  const code = recipe(heading);
  const path = join(folder, code.match(/^\/\/ (\S+)\n/)[1]);
  writeFileSync(path, code);
  return path;
}
