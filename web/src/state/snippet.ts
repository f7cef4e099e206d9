// A Node script that gives the same vectors as the run on show.
import { type ExportFormat, exportFormats } from "node2vec-wasm";
import { type Dataset, madeHere } from "../load/graph.js";
import { featureOptions, type Table } from "../load/table.js";
import { earlierEnding, fileNameFor, format } from "./saving.js";
import { featuresOf, type Result, result, seedOf } from "./store.js";
import { Derived } from "./task.js";

const literal = (value: unknown) => JSON.stringify(value);

/** A sample or pasted text is no file on the user's disk, so the script carries it. */
async function fileExpression(file: File): Promise<string> {
  const name = literal(file.name);
  return `new File([${madeHere.has(file) ? literal(await file.text()) : `await readFile(${name})`}], ${name})`;
}

const tableLines = async ({ file, options }: Table) => [
  `const table = ${await fileExpression(file)};`,
  `const nodes = await readNodes(table, { ...${literal(options)}, ids: graph.ids });`,
];

/** Updated vectors are repeated from the earlier ones, since the graphs that led to those may be gone. */
async function script(made: Result, dataset: Dataset, as: ExportFormat): Promise<string> {
  const { embedding, earlier, recipe, table } = made;
  const call = earlier ? "update" : recipe?.method;
  const imports = [call, earlier && "loadEmbedding", "readGraph", table && "readNodes"].filter(Boolean);
  const { threads: _, ...training } = earlier ? { threads: undefined } : (recipe?.options ?? {});
  const features = featuresOf(made);
  const kindColumn = featureOptions(dataset.graph, table, features)?.kindColumn;
  const options = Object.entries({ ...training, features, kindColumn, seed: seedOf(embedding) });
  const earlierFile = literal(fileNameFor(earlierEnding));
  return [
    `import { readFile, writeFile } from "node:fs/promises";`,
    `import { ${imports.join(", ")} } from "node2vec-wasm";`,
    "",
    ...(earlier ? [`const earlier = await loadEmbedding(await readFile(${earlierFile}));`] : []),
    `const edges = ${await fileExpression(dataset.file)};`,
    `const graph = await readGraph(edges, ${literal(dataset.options)});`,
    ...(table ? await tableLines(table) : []),
    `const embedding = await ${call}(${earlier ? "earlier, " : ""}graph, {`,
    ...(table ? ["  nodeTable: nodes.alignedTo(graph.ids),"] : []),
    ...options.flatMap(([key, value]) => (value === undefined ? [] : `  ${key}: ${literal(value)},`)),
    "});",
    `const file = await embedding.export(${literal(as)});`,
    `await writeFile("vectors${exportFormats[as].extensions[0]}", file.stream());\n`,
  ].join("\n");
}

/** There is none for vectors that were reopened: the page did not make those. */
export const snippet = new Derived("writing", () => {
  const [made, as] = [result.value, format.value];
  const dataset = made?.dataset;
  if (!dataset || !(made.origin === "trained" || made.earlier)) return undefined;
  return () => script(made, dataset, as);
});
