import { type ExportFormat, exportFormats } from "node2vec-wasm";
import type { Result } from "./store.js";

const lenient = "{ addMissingNodes: true, allowUndeclaredAttributes: true }";
const literal = (value: unknown) => JSON.stringify(value);

/** A Node script that gives the same vectors. Undefined for vectors that were not trained here. */
export function snippet({ embedding, dataset, recipe }: Result, format: ExportFormat): string | undefined {
  if (!dataset || !recipe) return undefined;
  const { threads: _, ...training } = recipe.options;
  const { encoding = "utf-8", ...forXml } = dataset.options;
  const options = Object.entries({
    ...(dataset.xml ? forXml : dataset.options),
    ...training,
    seed: embedding.report.options?.seed,
  }).filter(([, value]) => value !== undefined);
  const name = literal(dataset.file.name);
  const [imports, input] = dataset.xml
    ? [
        [`import Graph from "graphology";`, `import { parse } from "graphology-${dataset.xml}";`],
        `parse(Graph, new TextDecoder(${literal(encoding)}).decode(await readFile(${name})), ${lenient})`,
      ]
    : [[], `new File([await readFile(${name})], ${name})`];
  return [
    `import { readFile, writeFile } from "node:fs/promises";`,
    ...imports,
    `import { ${recipe.method} } from "node2vec-wasm";`,
    "",
    `const graph = ${input};`,
    `const embedding = await ${recipe.method}(graph, {`,
    ...options.map(([key, value]) => `  ${key}: ${literal(value)},`),
    "});",
    `const file = await embedding.export(${literal(format)});`,
    `await writeFile("vectors${exportFormats[format].extensions[0]}", file.stream());`,
  ].join("\n");
}
