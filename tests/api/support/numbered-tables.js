// Random tables of whole numbers with no header, shaped like those that people publish.
import { randomBelow } from "./random.js";

/** The seeded choices that the tables below are made of. */
function chooser(seed) {
  const below = randomBelow(seed);
  const pick = (items) => items[below(items.length)];
  const shuffled = (items) => {
    for (let at = items.length - 1; at > 0; at--) {
      const other = below(at + 1);
      [items[at], items[other]] = [items[other], items[at]];
    }
    return items;
  };
  const range = (length) => Array.from({ length }, (_, at) => at);
  /** Draws from 0 to `count`, with a heavy tail. The popular ones have the low numbers, or lie anywhere. */
  const popular = (count, scattered = below(2)) => {
    const order = scattered ? shuffled(range(count)) : range(count);
    const power = pick([1.5, 2, 3]);
    return () => order[Math.floor(count * (below(1e6) / 1e6) ** power)];
  };
  return { below, pick, shuffled, range, popular };
}

const withoutRepeats = (rows, key) => [...new Map(rows.map((row) => [key(row), row])).values()];
const byColumns = (first, second) => (a, b) => a[first] - b[first] || a[second] - b[second];

/** Renumbers these columns together, from `first` on: in the order of their numbers, or of their first rows. */
function renumber(rows, columns, first, byAppearance) {
  const seen = [...new Set(rows.flatMap((row) => columns.map((column) => row[column])))];
  if (!byAppearance) seen.sort((a, b) => a - b);
  const numbers = new Map(seen.map((id, at) => [id, first + at]));
  for (const row of rows) for (const column of columns) row[column] = numbers.get(row[column]);
}

/** Rows of `user item`, with a rating, a count or nothing, and perhaps a time. */
export function ratings(seed, users) {
  const { below, pick, shuffled, range, popular } = chooser(seed);
  const items = Math.round(users * pick([0.1, 0.5, 0.8, 0.9, 1.1, 1.2, 2, 8]));
  const [user, item] = [popular(users), popular(items)];
  const pairs = [
    ...range(users).map((each) => [each, item()]),
    ...range(items).map((each) => [user(), each]),
    ...range(Math.max(users, items) * pick([1, 4, 15])).map(() => [user(), item()]),
  ];
  const stars = () => pick([1, 2, 3, 3, 3, 4, 4, 4, 5, 5]);
  const [kind, rest] = pick([
    ["stars", () => [stars()]],
    ["half stars", () => [stars() - below(2) / 2]],
    ["stars and times", () => [stars(), 9e8 + below(1e8)]],
    ["counts", () => [Math.floor(1000 / (1 + below(1000)))]],
    ["bare", () => []],
  ]);
  const rows = shuffled(withoutRepeats(pairs, String)).map((pair) => [...pair, ...rest()]);
  if (below(2)) rows.sort(byColumns(0, 1));
  const [first, byAppearance] = [below(2), below(2)];
  for (const column of [0, 1]) renumber(rows, [column], first, byAppearance);
  return { rows, kind, nodes: users + items };
}

/** A knowledge graph, whose relations each lead from one type of node to another. `order` places the columns. */
export function triples(seed, entities, order) {
  const { below, pick, shuffled, range, popular } = chooser(seed);
  const types = pick([3, 8, 20]);
  const members = range(types).map((type) => {
    const draw = popular(Math.floor(entities / types));
    return () => draw() * types + type;
  });
  const relations = range(Math.min(pick([4, 11, 40, 200]), entities / 10)).map(() => [
    pick(members),
    pick(members),
  ]);
  const relation = popular(relations.length);
  const facts = range(entities * pick([3, 10])).map(() => {
    const code = relation();
    return [relations[code][0](), code, relations[code][1]()];
  });
  const rows = shuffled(withoutRepeats(facts, String).filter(([head, , tail]) => head !== tail));
  if (below(3)) rows.sort(pick([byColumns(0, 1), byColumns(1, 0)]));
  const [first, byAppearance] = [below(2), below(2)];
  renumber(rows, [0, 2], first, byAppearance);
  renumber(rows, [1], first, byAppearance);
  const [source, code, target] = [..."hrt"].map((letter) => order.indexOf(letter));
  return {
    rows: rows.map((row) => [...order].map((letter) => row["hrt".indexOf(letter)])),
    columns: { source, target, relation: code },
    kind: `from ${first}`,
  };
}

/** A graph of one kind of node, numbered in the ways that can look like two kinds. */
export function network(seed, nodes) {
  const { below, pick, shuffled, range, popular } = chooser(seed);
  const node = popular(nodes);
  const [kind, target] = pick([
    ["busy at both ends", node],
    ["busy at one end", popular(nodes)],
    ["uniform", () => below(nodes)],
  ]);
  const loops = below(4) === 0;
  const pairs = range(nodes * pick([1, 3, 10])).map(() => [node(), target()]);
  const weight = pick([
    () => [],
    () => [Math.floor(1000 / (1 + below(1000)))],
    () => [1 + below(5)],
    () => [1 + below(100)],
    () => [(1 + below(999)) / 1000],
  ]);
  const rows = shuffled(withoutRepeats(pairs, String))
    .filter(([from, to]) => loops || from !== to)
    .map((pair) => [...pair, ...weight()]);
  if (below(2)) rows.sort(byColumns(0, 1));
  const numbering = pick(["as drawn", "by appearance", "sources first"]);
  if (numbering === "by appearance") renumber(rows, [0, 1], 0, true);
  if (numbering === "sources first") {
    const sources = new Set(rows.map(([from]) => from));
    for (const row of rows) if (!sources.has(row[1])) row[1] += nodes;
    renumber(rows, [0, 1], 0, false);
  }
  return { rows, kind: `${kind}, ${numbering}` };
}
