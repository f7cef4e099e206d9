import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("../..", import.meta.url));

/** Each folder may use only those before it. "" stands for the loose files, which `index.ts` gathers. */
const layers = {
  src: ["runtime", "linalg", "text", "graph", "io", "walk", "train", "methods", "analysis"],
  "bindings/ts": ["", "io", "engine", "graph", "formats", "embedding", "train", "analysis", "cli"],
};

function sources(tree) {
  return readdirSync(join(root, tree), { recursive: true })
    .filter((name) => /\.(ts|[ch]pp)$/.test(name))
    .map((name) => ({ name, code: readFileSync(join(root, tree, name), "utf8") }));
}

const folderOf = (name) => (name.includes(sep) ? name.split(sep)[0] : "");

for (const [tree, order] of Object.entries(layers)) {
  test(`imports in ${tree} point one way, types included`, () => {
    const imports = sources(tree).flatMap(({ name, code }) =>
      [...code.matchAll(/#include "(.+)"|(?:from |import\()"(\..+)"/g)].map(([, include, path]) => [
        name,
        include ? join(include) : relative(".", join(dirname(name), path)),
      ]),
    );
    assert.ok(imports.length > 100);
    const allowed = ([from, to]) =>
      from === "index.ts" || order.slice(0, order.indexOf(folderOf(from)) + 1).includes(folderOf(to));
    assert.deepEqual(
      imports.filter((pair) => !allowed(pair)),
      [],
    );
  });
}

test("the table of jobs lists the jobs that the engine exposes", () => {
  const found = (tree, pattern) =>
    sources(tree)
      .flatMap(({ code }) => [...code.matchAll(pattern)].map(([, job]) => job))
      .sort();
  const exposed = found("bindings/embind", /\bexpose<.+>\("(\w+)"\)/g);
  assert.ok(exposed.includes("trainWalks"));
  assert.deepEqual(found("bindings/ts/engine/jobs", /(\w+): \{\s+args:/g), exposed);
});
