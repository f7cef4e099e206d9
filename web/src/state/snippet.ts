// A Node script that gives the same vectors as the run on show.
import { exportFormats } from "node2vec-wasm";
import { madeHere } from "../load/graph.js";
import { featureOptions } from "../load/table.js";
import { format } from "./saving.js";
import { result } from "./store.js";
import { Derived } from "./task.js";

const literal = (value: unknown) => JSON.stringify(value);

/** A sample or pasted text is no file on the user's disk, so the script carries it. */
async function fileExpression(file: File): Promise<string> {
  const name = literal(file.name);
  return `new File([${madeHere.has(file) ? literal(await file.text()) : `await readFile(${name})`}], ${name})`;
}

/** There is none for vectors that were reopened or updated: no one call made those. */
export const snippet = new Derived("writing", () => {
  const [made, as] = [result.value, format.value];
  if (made?.origin !== "trained" || !made.dataset || !made.recipe) return undefined;
  const { embedding, dataset, recipe, table } = made;
  const { threads: _, ...training } = recipe.options;
  const { graph } = dataset;
  const kindColumn = featureOptions(graph, table, recipe.features)?.kindColumn;
  const options = {
    ...training,
    features: recipe.features,
    kindColumn,
    seed: embedding.report.options?.seed,
  };
  return async () =>
    [
      `import { readFile, writeFile } from "node:fs/promises";`,
      `import { ${recipe.method}, readGraph${table ? ", readNodes" : ""} } from "node2vec-wasm";`,
      "",
      `const edges = ${await fileExpression(dataset.file)};`,
      `const graph = await readGraph(edges, ${literal(dataset.options)});`,
      ...(table
        ? [
            `const table = ${await fileExpression(table.file)};`,
            `const nodes = await readNodes(table, { ...${literal(table.options)}, ids: graph.ids });`,
          ]
        : []),
      `const embedding = await ${recipe.method}(graph, {`,
      ...(table ? ["  nodeTable: nodes.alignedTo(graph.ids),"] : []),
      ...Object.entries(options).flatMap(([key, value]) =>
        value === undefined ? [] : `  ${key}: ${literal(value)},`,
      ),
      "});",
      `const file = await embedding.export(${literal(as)});`,
      `await writeFile("vectors${exportFormats[as].extensions[0]}", file.stream());\n`,
    ].join("\n");
});
