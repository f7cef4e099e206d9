// Each option that steers walks, beside plain walks, on a generated graph of the kind that it is for.
import { classify, embed, type Graph, node2vec, readGraph } from "node2vec-wasm";
import { type Context, mean, printTable, randomBelow, repeat } from "./context.js";

const groups = 6;
const range = (length: number) => Array.from({ length }, (_, index) => index);

/** A graph whose labelled nodes are n0, n1 and so on, with node i in group i mod `groups`. */
export interface SteeringCase {
  name: string;
  graph: Graph;
  labelled: number;
  /** The options of both runs, and those that only the steered one has. */
  shared: object;
  steering: object;
}

/** Draws members of groups, for `size` nodes of which node i is in group i mod `groups`. */
function members(size: number, below: (bound: number) => number) {
  return (group: number) => groups * below(size / groups) + (group % groups);
}

/** Venues mostly keep to a field. Tags and co-authors cut across fields. */
export async function bibliography(authors: number): Promise<SteeringCase> {
  const below = randomBelow();
  const [venues, tags] = [60, authors / 10];
  const [authorIn, venueIn] = [members(authors, below), members(venues, below)];
  const edges = range(3 * authors).flatMap((paper) => {
    const author = paper % authors;
    const field = () => (below(10) < 8 ? author : below(groups));
    const coauthor = below(2) === 0 ? authorIn(author) : below(authors);
    const topics = range(3).map(() => `t${(((author * 7919) % 104729) + below(2)) % tags}`);
    return [`n${author}`, `n${coauthor}`, `v${venueIn(field())}`, ...topics].map(
      (end) => `p${paper} ${end}\n`,
    );
  });
  const kindByLetter: Record<string, string> = { n: "author", p: "paper", v: "venue", t: "tag" };
  const plain = await readGraph(edges.join(""));
  const nodeTable = plain.ids.map((id) => ({ id, kind: kindByLetter[id.charAt(0)] }));
  return {
    name: "Authors, papers, venues and tags",
    graph: await readGraph(plain, { nodeTable }),
    labelled: authors,
    shared: {},
    steering: { metapaths: [["author", "paper", "venue", "paper", "author"]] },
  };
}

/** Friends mostly share a group. People follow anyone, and three times as many. */
export async function socialNetwork(people: number): Promise<SteeringCase> {
  const below = randomBelow();
  const personIn = members(people, below);
  const rows = range(people).flatMap((person) => [
    ...range(4).map(() => `n${person},n${below(10) < 7 ? personIn(person) : below(people)},friend\n`),
    ...range(12).map(() => `n${person},n${below(people)},follows\n`),
  ]);
  return {
    name: "Friends and followers",
    graph: await readGraph(`source,target,relation\n${rows.join("")}`),
    labelled: people,
    shared: {},
    steering: { relationWeights: { follows: 0.05 } },
  };
}

/** Every pair has a similarity. A few strong ones mostly keep to a group, and the weak ones are noise. */
export async function similarities(items: number): Promise<SteeringCase> {
  const below = randomBelow();
  const rows = range(items).flatMap((item) =>
    range(item).map((other) => {
      const strongPerThousand = (item - other) % groups === 0 ? 100 : 10;
      const weight = below(1000) < strongPerThousand ? 500 + below(500) : 1 + below(100);
      return `n${item},n${other},${weight / 1000}\n`;
    }),
  );
  return {
    name: "Similarities of all pairs",
    graph: await readGraph(`source,target,weight\n${rows.join("")}`),
    labelled: items,
    shared: { q: 8 },
    steering: { extended: true },
  };
}

export async function benchSteering(context: Context): Promise<void> {
  const rows = [];
  for (const example of [await bibliography(1200), await socialNetwork(2400), await similarities(600)]) {
    const { name, graph, labelled, shared, steering } = example;
    const labels = new Map(range(labelled).map((node) => [`n${node}`, node % groups]));
    const row: Record<string, string> = { Graph: name, Option: Object.keys(steering).join() };
    for (const [methodName, method] of Object.entries({ node2vec, embed })) {
      for (const [walks, options] of Object.entries({ plain: {}, steered: steering })) {
        const scores = await repeat(context.runs, async (seed) => {
          const embedding = await method(graph, { ...shared, ...options, dimensions: 32, seed });
          return (await classify(embedding, labels, { seed })).microF1;
        });
        row[`${methodName}, ${walks}`] = mean(scores).toFixed(3);
      }
    }
    rows.push(row);
  }
  printTable(rows);
}
