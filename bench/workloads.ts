import { existsSync, readdirSync, renameSync } from "node:fs";
import { join } from "node:path";
import { type Context, python } from "./context.js";

export interface Workload {
  name: string;
  /** Without the extension. */
  path: string;
  /** For `node2vec` and for gensim alike. */
  options: Record<string, number | string | boolean>;
  /** For the scorer. */
  scoring: { trainShare?: number; splits?: number; publishedSplit?: boolean };
}

/** The settings that results on these graphs are published with. Any other graph gets the defaults. */
const published: Record<string, Partial<Workload>> = {
  blogcatalog: { options: { p: 0.25, q: 0.25 } },
  ppi: { options: { p: 4, q: 1 } },
  wikipedia: { options: { p: 4, q: 0.5 } },
  wiki: {
    options: { directed: true, p: 0.25, q: 4, numWalks: 80, walkLength: 10, window: 5, epochs: 3 },
    scoring: { trainShare: 0.8 },
  },
};

/** A heavy-tailed graph with planted communities and ten edges a node, made on first use. */
export async function planted(context: Context, nodes: number, shape: object = {}): Promise<Workload> {
  const path = join(context.folder, ["planted", nodes, ...Object.values(shape)].join("-"));
  if (!existsSync(`${path}.labels`)) {
    await python(context, "planted_graph.py", [`${path}.partial`], { nodes, edges: 10 * nodes, ...shape });
    for (const extension of ["edges", "labels"])
      renameSync(`${path}.partial.${extension}`, `${path}.${extension}`);
  }
  return { name: `planted, ${nodes} nodes`, path, options: { q: 0.5, numWalks: 2 }, scoring: { splits: 1 } };
}

/** The graphs of the caller's folder, or a small generated one. */
export async function smallWorkloads(context: Context): Promise<Workload[]> {
  const { graphs } = context;
  if (!graphs) return [{ ...(await planted(context, 4000, { mixing: 0.7 })), options: {}, scoring: {} }];
  return readdirSync(graphs)
    .filter((file) => file.endsWith(".edges"))
    .map((file) => file.slice(0, -".edges".length))
    .map((name) => ({ name, path: join(graphs, name), options: {}, scoring: {}, ...published[name] }));
}

/** Those with one of these names, or the first if there are none. */
export async function namedWorkloads(context: Context, ...names: string[]): Promise<Workload[]> {
  const all = await smallWorkloads(context);
  const named = all.filter(({ name }) => names.includes(name));
  return named.length > 0 ? named : all.slice(0, 1);
}
