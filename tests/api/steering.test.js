import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { embed, evaluateLinks, extend, loadEmbedding, node2vec, randomWalks, readGraph } from "node2vec-wasm";
import { range } from "./support/shapes.js";

async function collect(walks) {
  const all = [];
  for await (const walk of walks) all.push(walk);
  return all;
}

/** Each person is in a team and, across the teams, in a club. */
const people = range(64).map((person) => `p${person}`);
const teamOf = (id) => id.slice(1) % 8;
const clubOf = (id) => Math.floor(id.slice(1) / 8);
const memberships = people.flatMap((id) => [`${id},t${teamOf(id)},works`, `${id},c${clubOf(id)},plays`]);
const table = (rows) => `source,target,relation\n${rows.join("\n")}\n`;
const kindByLetter = { p: "person", t: "team", c: "club" };

async function readMemberships(rows, options) {
  const plain = await readGraph(table(rows), options);
  return readGraph(plain, { nodeTable: plain.ids.map((id) => ({ id, kind: kindByLetter[id[0]] })) });
}

const graph = await readMemberships(memberships);
const byTeam = [["person", "team", "person"]];
const byClub = [["person", "club", "person"]];
const quick = { dimensions: 16, numWalks: 10, walkLength: 20, epochs: 4 };

/** The share of each person's 7 nearest people who are in the same group. */
async function agreement(embedding, groupOf) {
  const nearest = await embedding.mostSimilarBatch(people, { top: 7, among: people });
  const hits = nearest.flatMap((found, at) => found.filter(({ id }) => groupOf(id) === groupOf(people[at])));
  return hits.length / (7 * people.length);
}

test("walks along a metapath start at its first kind and keep to it, on any number of threads", async () => {
  const path = ["person", "team", "person", "club", "person"];
  const options = { metapaths: [path], walkLength: 11, numWalks: 9, seed: 1 };
  const walks = await collect(randomWalks(graph, { ...options, threads: 1 }));
  assert.equal(walks.length, 9 * people.length);
  const kinds = range(11).map((at) => path[at % 4]);
  for (const walk of walks) assert.deepEqual(walk.map(graph.kindOf, graph), kinds);
  assert.deepEqual(await collect(randomWalks(graph, { ...options, threads: 3 })), walks);
});

test("relationWeights scales some relations and drops others", async () => {
  const firstSteps = async (relationWeights) => {
    const walks = await collect(
      randomWalks(graph, { relationWeights, from: ["p0"], numWalks: 10_000, walkLength: 2 }),
    );
    return walks.filter(([, next]) => next === "t0").length / walks.length;
  };
  assert.ok(Math.abs((await firstSteps({ works: 3 })) - 0.75) < 0.025);
  assert.equal(await firstSteps({ works: 0 }), 0);
});

test("extended walks heed q on a complete graph, where plain ones cannot", async () => {
  // From b, having come from a: c is tied firmly to a, and d only weakly.
  const complete = "a b 9\na c 9\na d 1\nb c 9\nb d 9\nc d 8";
  const shareOfD = async (extended) => {
    const options = { extended, q: 10, from: ["a"], numWalks: 20_000, walkLength: 3 };
    const viaB = (await collect(randomWalks(complete, options))).filter(([, next]) => next === "b");
    return viaB.filter(([, , next]) => next === "d").length / viaB.length;
  };
  const alpha = 1 / 10 + (1 - 1 / 10) * (1 / 6);
  assert.ok(Math.abs((await shareOfD(false)) - 1 / 3) < 0.025);
  assert.ok(Math.abs((await shareOfD(true)) - alpha / (2 + alpha)) < 0.025);
});

for (const [name, method] of Object.entries({ node2vec, embed })) {
  test(`${name} groups people by whichever kind or relation it is steered to`, async () => {
    for (const [steering, groupOf] of [
      [{ metapaths: byTeam }, teamOf],
      [{ metapaths: byClub }, clubOf],
      [{ relationWeights: { plays: 0.01 } }, teamOf],
      [{ relationWeights: { works: 0.01 } }, clubOf],
    ]) {
      const share = await agreement(await method(graph, { ...quick, ...steering }), groupOf);
      assert.ok(share > 0.95, `${JSON.stringify(steering)} gives ${share}`);
    }
  });

  test(`no stage of ${name} sees an edge that is steered away from`, async () => {
    // The same nodes in the same order, with people in other clubs.
    const otherClubs = people.map((id, at) => `${id},c${(at * 5) % 8},plays`);
    const rewired = await readMemberships([...memberships, ...otherClubs]);
    for (const steering of [{ relationWeights: { plays: 0 } }, { metapaths: byTeam }]) {
      const options = { ...quick, ...steering, seed: 1 };
      const embedding = await method(graph, options);
      assert.deepEqual((await method(rewired, options)).vectors, embedding.vectors);
      assert.deepEqual(
        embedding.report.untrained,
        range(8).map((club) => `c${club}`),
      );
    }
  });

  test(`${name}'s stored report repeats a steered run, and each option changes it`, async () => {
    for (const steering of [
      { metapaths: [...byTeam, ...byClub], relationWeights: { works: 2 } },
      { relationWeights: { works: 2 }, extended: true, q: 0.25 },
    ]) {
      const embedding = await method(graph, { ...quick, ...steering, threads: 1 });
      const { options } = (await loadEmbedding(await embedding.export("safetensors"))).report;
      assert.deepEqual((await method(graph, { ...options, threads: 3 })).vectors, embedding.vectors);
      const unsteered = await method(graph, { ...options, metapaths: undefined, extended: undefined });
      assert.notDeepEqual(unsteered.vectors, embedding.vectors);
    }
  });
}

test("extend steers its walks as the embedding's were", async () => {
  const embedding = await node2vec(graph, { ...quick, relationWeights: { plays: 0 } });
  const grown = await readMemberships([...memberships, "p64,c1,plays", "p65,t1,works"]);
  const { untrained } = (await extend(embedding, grown)).report;
  assert.ok(untrained.includes("p64") && !untrained.includes("p65"));
});

test("evaluateLinks steers the training on the edges that remain", async () => {
  const areas = async (steering) => (await evaluateLinks(graph, { ...quick, ...steering, seed: 1 })).auc;
  const plain = await areas({});
  assert.deepEqual(await areas({ relationWeights: { works: 1 } }), plain);
  assert.notDeepEqual(await areas({ relationWeights: { works: 5 } }), plain);
  assert.notDeepEqual(await areas({ metapaths: byTeam }), plain);
});

test("steering that cannot work is an error that says why", async () => {
  const oneWay = await readMemberships(memberships, { directed: true });
  for (const [input, options, message] of [
    [
      graph,
      { metapaths: [["person", "teams", "person"]] },
      /'teams'.*Did you mean 'team'.*'person', 'team', 'club'/,
    ],
    [graph, { relationWeights: { likes: 1 } }, /'likes'.*'works', 'plays'/],
    ["a b", { metapaths: byTeam }, /has no kinds/],
    ["a b", { relationWeights: { works: 1 } }, /has no relations/],
    [graph, { metapaths: ["person", "team", "person"] }, /list of lists/],
    [graph, { metapaths: [["person", "team"]] }, /end as they start/],
    [graph, { metapaths: [["team", "club", "team"]] }, /from the kind 'team' to 'club', but no edge/],
    [oneWay, { metapaths: byTeam }, /'team' to 'person'.*"directed"/],
    [graph, { metapaths: byTeam, q: 2 }, /"p" and "q" must be 1/],
    [graph, { relationWeights: { works: -1 } }, /from 0/],
    [graph, { relationWeights: new Map([["works", 2]]) }, /such as \{/],
    [graph, { relationWeights: { works: 0, plays: 0 } }, /without edges/],
  ]) {
    await assert.rejects(node2vec(input, options), { code: "INVALID_OPTION", message });
  }
});

test("the command line's flags give the API's walks", async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "node2vec-"));
  t.after(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "edges.csv"), table(memberships));
  writeFileSync(
    join(folder, "nodes.csv"),
    `id,kind\n${graph.ids.map((id) => `${id},${graph.kindOf(id)}\n`).join("")}`,
  );
  const cli = fileURLToPath(new URL("../../dist/cli.js", import.meta.url));
  for (const [flags, options] of [
    ["--metapaths person,team,person --metapaths person,club,person", { metapaths: [...byTeam, ...byClub] }],
    [
      "--relation-weights works=3,plays=0.5 --extended --q 0.5",
      { relationWeights: { works: 3, plays: 0.5 }, extended: true, q: 0.5 },
    ],
  ]) {
    const args = `walks edges.csv --node-table nodes.csv --num-walks 1 --seed 1 ${flags}`.split(" ");
    const printed = execFileSync(process.execPath, [cli, ...args], {
      cwd: folder,
      encoding: "utf8",
      stdio: "pipe",
    });
    const walks = await collect(randomWalks(graph, { ...options, numWalks: 1, seed: 1 }));
    assert.equal(printed, walks.map((walk) => `${walk.join(" ")}\n`).join(""));
  }
});
