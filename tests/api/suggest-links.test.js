import assert from "node:assert/strict";
import { test } from "node:test";
import { embed, loadEmbedding, node2vec, randomWalks, readGraph, suggestLinks } from "node2vec-wasm";
import { embeddingOf } from "./support/embeddings.js";
import { randomBelow, randomSource } from "./support/random.js";
import { rankingOf, splitRatings } from "./support/ratings.js";
import { clique, communities, range } from "./support/shapes.js";

const quick = { dimensions: 32, walkLength: 20, window: 5, epochs: 2, seed: 1 };
const grouped = await readGraph(communities(400, 8, 12));
const { seen, held } = splitRatings();
const ratings = await readGraph(seen);
const tastes = await node2vec(ratings, quick);
const users = ratings.ids.filter((id) => id[0] === "u");
const targetsOf = (links) => links.map(({ target }) => target);
const genreOf = (id) => id.slice(1) % 8;

/** An embedding of a graph's nodes, whose vectors are made by `vectorOf`. */
const madeUp = ({ ids }, vectorOf) =>
  loadEmbedding(
    `${ids.length} ${vectorOf(ids[0]).length}\n${ids.map((id) => `${id} ${vectorOf(id).join(" ")}\n`).join("")}`,
  );
const blank = (graph) => madeUp(graph, () => [1, 1]);

test("a list of sources gives what each gives alone, and only new links across the sides", async () => {
  const together = await suggestLinks(tastes, ratings, { from: new Set(["u7", "i3", "u2"]), top: 4 });
  const alone = [];
  for (const from of ["u7", "i3", "u2"])
    alone.push(...(await suggestLinks(tastes, ratings, { from, top: 4 })));
  assert.deepEqual(together, alone);
  const all = await suggestLinks(tastes, ratings, { each: true });
  assert.deepEqual(all, await suggestLinks(tastes, ratings, { from: users }));
  assert.equal(all.length, 10 * users.length);
  const rated = new Set(seen.map(String));
  assert.ok(all.every(({ source, target }) => target[0] === "i" && !rated.has(`${source},${target}`)));
  assert.deepEqual(await suggestLinks(tastes, ratings, { from: [] }), []);
  await assert.rejects(suggestLinks(tastes, ratings, { from: "u1", like: ["i1"] }), {
    code: "INVALID_OPTION",
  });
});

test("the ranker is the same on any threads, and is fitted again for other vectors", async () => {
  const fresh = async (threads) => suggestLinks(tastes, await readGraph(seen), { each: true, threads });
  const first = await fresh(1);
  assert.deepEqual(await fresh(3), first);
  const fits = async (embedding) => {
    const phases = [];
    const links = await suggestLinks(embedding, ratings, {
      from: "u0",
      onProgress: ({ phase }) => phases.push(phase),
    });
    return [phases.includes("fitting"), links[0].score === first[0].score];
  };
  assert.deepEqual(await fits(await blank(ratings)), [true, false]);
  assert.deepEqual(await fits(tastes), [false, true]);
});

test("the ranker learns whether a graph's edges close triangles", async () => {
  // Nodes bind to those of the partner group, never their own, and one triangle denies the graph its sides.
  const below = randomBelow(1);
  const binding = range(2400)
    .map(() => below(300))
    .map((node) => [node, 10 * below(30) + ((node % 10) ^ 1)]);
  const shareOf = async (edges, isRight) => {
    const graph = await readGraph([...edges, [0, 1], [1, 2], [2, 0]]);
    const links = await suggestLinks(await blank(graph), graph, { each: true, top: 3 });
    return links.filter(({ source, target }) => isRight(source, target)).length / links.length;
  };
  assert.ok((await shareOf(binding, (a, b) => ((a % 10) ^ 1) === b % 10)) > 0.95);
  assert.ok((await shareOf(communities(300, 10, 16), (a, b) => a % 10 === b % 10)) > 0.95);
});

test("vectors that know something help, and vectors that know nothing do no harm", async () => {
  const edges = communities(2000, 100, 4).filter(([a, b]) => a !== b);
  const graph = await readGraph(edges);
  const random = randomSource(1);
  const noise = () => range(24).map(() => random() - 0.5);
  const centres = range(100).map(noise);
  const ownGroup = async (embedding) => {
    const links = await suggestLinks(embedding, graph, { each: true });
    return links.filter(({ source, target }) => source % 100 === target % 100).length / links.length;
  };
  const without = await ownGroup(await blank(graph));
  const knowing = await ownGroup(await madeUp(graph, (id) => centres[id % 100]));
  const useless = await ownGroup(await madeUp(graph, noise));
  assert.ok(knowing > without + 0.05 && useless > without - 0.02, `${[without, knowing, useless]}`);
});

test("vectors that have memorised the edges do not mislead the fit", async () => {
  const memorised = await node2vec(ratings, { ...quick, dimensions: 128, window: 1, epochs: 4 });
  const ndcg = async (embedding) =>
    rankingOf(await suggestLinks(embedding, ratings, { each: true }), held).ndcg;
  assert.ok((await ndcg(memorised)) > 0.93 * (await ndcg(await blank(ratings))));
});

test("a heavier edge counts for more", async () => {
  for (const [left, right, expected] of [
    [50, 1, "a"],
    [1, 50, "b"],
  ]) {
    const graph = await readGraph(`me left ${left}\nme right ${right}\nleft a 5\nright b 5\n`);
    assert.equal((await suggestLinks(await blank(graph), graph, { from: "me" }))[0].target, expected);
  }
});

test("directions count: edges are returned where the graph returns them, and not where it never does", async () => {
  const pairs = communities(300, 1, 10)
    .filter(([a, b]) => a !== b)
    .map((pair) => pair.sort((a, b) => a - b));
  const reverseShare = async (edges) => {
    const graph = await readGraph(edges, { directed: true });
    const links = await suggestLinks(await blank(graph), graph, { top: 50 });
    const known = new Set(edges.map(String));
    return links.filter(({ source, target }) => known.has(`${target},${source}`)).length / 50;
  };
  const returned = pairs.filter((_, row) => row % 10 > 0).map(([a, b]) => [b, a]);
  assert.ok((await reverseShare([...pairs, ...returned])) > 0.9);
  assert.ok((await reverseShare(pairs)) < 0.1);
});

test("a newcomer is offered more of what they like", async () => {
  const like = ["i3", "i11", "i43"];
  const links = await suggestLinks(tastes, ratings, { like, reasons: 2 });
  assert.ok(
    links.every(({ source, target }) => source === "" && target[0] === "i" && !like.includes(target)),
  );
  assert.ok(targetsOf(links).filter((id) => genreOf(id) === 3).length >= 8);
  assert.ok(links.every(({ reasons }) => reasons.length === 2 && reasons.every((id) => like.includes(id))));
  for (const wrong of [[], ["i3", "u3"]]) {
    await assert.rejects(suggestLinks(tastes, ratings, { like: wrong }), { code: "INVALID_OPTION" });
  }
  await assert.rejects(suggestLinks(tastes, ratings, { like: ["nothing"] }), { code: "UNKNOWN_NODE" });
});

test("discovery lowers the popularity of what is suggested, and keeps to the user's taste", async () => {
  const medians = [];
  for (const discovery of [0, 0.5, 1]) {
    const links = await suggestLinks(tastes, ratings, { each: true, discovery });
    const degrees = links.map(({ target }) => ratings.neighbors(target).length).sort((a, b) => a - b);
    medians.push(degrees[degrees.length >> 1]);
    assert.ok(
      links.filter(({ source, target }) => genreOf(source) === genreOf(target)).length > 0.8 * links.length,
    );
  }
  assert.ok(
    medians[0] > medians[1] && medians[1] > medians[2] && medians[2] < 0.8 * medians[0],
    `${medians}`,
  );
});

test("reasons are the neighbours that lead to the target, strongest first", async () => {
  const graph = await readGraph("me friend\nme far\nme idle\nfriend new\nfar between\nbetween new\n");
  const [link] = await suggestLinks(await blank(graph), graph, { from: "me", among: ["new"], reasons: 3 });
  assert.deepEqual(link.reasons, ["friend", "far"]);
});

test("filters change which links are given and never a score", async () => {
  const graph = await readGraph(communities(1500, 10, 8));
  const embedding = await node2vec(graph, { ...quick, numWalks: 2, epochs: 1 });
  const ask = (options) => suggestLinks(embedding, graph, { from: 5, ...options });
  const all = await ask({ top: 1500 });
  assert.equal(all.length, graph.nodeCount - 1 - graph.neighbors(5).length);
  const far = targetsOf(all.slice(-3));
  assert.deepEqual(await ask({ among: far }), all.slice(-3));
  assert.deepEqual(await ask({ top: 2, exclude: [all[0].target, "nobody"] }), all.slice(1, 3));
  assert.equal((await ask({ among: (id) => id % 10 !== 5, top: 30 })).length, 30);
  await assert.rejects(ask({ among: ["nobody"] }), { code: "UNKNOWN_NODE" });
});

test("awkward graphs give finite scores", async () => {
  const graphs = [
    "a b\nc d\n",
    "a a\nb b\nc d\n",
    range(2500).map((leaf) => ["hub", leaf]),
    communities(200, 4, 6).map(([a, b], row) => [a, b, 10 ** ((row % 61) - 30)]),
  ];
  for (const input of graphs) {
    for (const directed of [false, true]) {
      const graph = await readGraph(input, { directed, header: false });
      const embedding = await madeUp(graph, (id) => [1e30, 1e30 * id.length]);
      for (const options of [
        { top: 2 },
        { from: graph.ids.at(-1), top: 2 },
        { like: graph.ids.slice(0, 1), top: 2 },
      ]) {
        const links = await suggestLinks(embedding, graph, { ...options, reasons: 1 });
        assert.ok(links.every(({ score }) => Number.isFinite(score)));
        if (!options.from) assert.equal(links.length, 2);
      }
    }
  }
});

test("the whole graph's suggestions are the best of every node's", async () => {
  const embedding = await node2vec(grouped, quick);
  const whole = await suggestLinks(embedding, grouped, { top: 20, threads: 3 });
  assert.deepEqual(await suggestLinks(embedding, grouped, { top: 20, threads: 1 }), whole);
  const each = await suggestLinks(embedding, grouped, { each: true, top: 20 });
  const pairs = (links) => new Set(links.map(({ source, target }) => `${[source, target].sort()}`));
  assert.deepEqual([...pairs(whole)], [...pairs(each.sort((a, b) => b.score - a.score))].slice(0, 20));
  assert.ok(whole.every(({ source, target }) => source % 8 === target % 8));
});

test("an embedding and a graph are matched by id", async () => {
  const embedding = await embeddingOf(range(4).map((node) => [1, node]));
  const edges = "3 new\n3 0\n0 1\n1 2\n";
  const found = await suggestLinks(embedding, edges, { from: 3 });
  assert.deepEqual(found.map(({ target }) => target).sort(), ["1", "2"]);
  await assert.rejects(suggestLinks(embedding, edges, { from: "new" }), {
    code: "UNKNOWN_NODE",
    message: /extend/,
  });
  await assert.rejects(suggestLinks(embedding, "a b\nb c\n"), {
    code: "INVALID_INPUT",
    message: /share no node/,
  });
});

test("small separate components take none of a graph's best links", async () => {
  for (const size of [2, 3, 5]) {
    const islands = range(300).flatMap((part) => clique(size, `island${part}:`));
    const graph = await readGraph([...communities(2000, 20), ...islands]);
    for (const embedding of [
      await embed(graph, { seed: 1 }),
      await node2vec(graph, { ...quick, numWalks: 2, dimensions: 8 }),
    ]) {
      const links = await suggestLinks(embedding, graph, { top: 100 });
      assert.deepEqual(
        links.filter(({ source, target }) => `${source}${target}`.includes("island")),
        [],
      );
    }
  }
});

test("a fit outlasts walks, other trainings and a cancelled search", async () => {
  const embedding = await node2vec(grouped, quick);
  async function fits() {
    const phases = [];
    await suggestLinks(embedding, grouped, { from: 1, onProgress: ({ phase }) => phases.push(phase) });
    return phases.includes("fitting");
  }
  async function cancel(call) {
    const controller = new AbortController();
    await assert.rejects(call({ signal: controller.signal, onProgress: () => controller.abort() }), {
      name: "AbortError",
    });
  }
  assert.equal(await fits(), true);
  for (const disturb of [
    () => randomWalks(grouped).batches().next(),
    async () => (await node2vec(ratings, quick)).mostSimilar("u0"),
    () => cancel((control) => node2vec(grouped, { epochs: 1_000_000, ...control })),
    () =>
      cancel((control) =>
        suggestLinks(embedding, grouped, { each: true, top: 400, reasons: 20, ...control }),
      ),
  ]) {
    await disturb();
    assert.equal(await fits(), false, String(disturb));
  }
});
