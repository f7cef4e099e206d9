// What the page lists and saves about nodes and groups is true of the moment.
import { expect } from "@playwright/test";
import { loadEmbedding } from "node2vec-wasm";
import { cliques, edgeFile, file, nodeIds, rowsOf, runScript, test } from "./demo-page.js";

const people = () => {
  const names = { a0: "Jon-Snow", a1: "Ann Lee", b1: "Ann Lee" };
  const rows = nodeIds().map((id, at) => [
    id,
    names[id] ?? `Person ${id}`,
    `team ${id[0]}`,
    id[1] < 3 ? "cook|pilot" : "pilot",
    20.5 + at,
  ]);
  return file("people.csv", `id,name,team,jobs,age\n${rows.join("\n")}\n`);
};

test("a table gives names, colours and filters, and a label counts wherever it stands", async ({
  demo,
  page,
}) => {
  await demo.drop(edgeFile(), people());
  await demo.trainOn();

  await demo.field("Colour by").selectOption("jobs");
  await expect(demo.list("Legend")).toHaveText(["pilot (24)", "cook (9)"]);
  await demo.button("pilot (24)").click();
  const [header, ...pilots] = rowsOf((await demo.save("Save group")).text);
  expect(header).toEqual(["node", "cluster", "x", "y", "name", "team", "jobs", "age"]);
  expect(pilots).toHaveLength(24);

  await demo.field("Colour by").selectOption("age");
  await expect(demo.list("Legend").first()).toHaveText("age 20.5 to 23.5 (4)");
  await demo.button("Filter").click();
  await demo.field("At most").fill("30");
  await demo.field("Filter by").selectOption("team");
  await demo.field("team b").check();
  await expect(page.getByText("Showing 2 of 24")).toBeVisible();
  await expect(demo.list("Members")).toHaveCount(2);
  await demo.button("Clear filters").click();

  await demo.find("jon snow");
  await expect(demo.details.getByRole("heading").first()).toHaveText("Jon-Snow");
  await expect(demo.details.getByRole("definition").first()).toHaveText("team a");
  await demo.field("Find a node").fill("ann");
  await expect(demo.matches).toHaveText(["Ann Lee (a1)", "Ann Lee (b1)"]);
  await demo.field("Find a node").fill("person");
  await expect(demo.matches).toHaveCount(21);
  await expect(page.getByText("21 nodes found")).toBeVisible();

  // Escape closes one thing at a time.
  await page.keyboard.press("Escape");
  await expect(demo.matches).toHaveCount(0);
  await demo.button("Lasso").click();
  await page.keyboard.press("Escape");
  await expect(demo.button("Lasso")).toHaveAttribute("aria-pressed", "false");
  await expect(demo.details).toBeVisible();

  await demo.field("Data").check();
  await demo.field("Use name as").selectOption("Categories");
  await demo.field("Map").first().check();
  await expect(demo.details.getByRole("heading").first()).toHaveText("a0");
});

test("a column is a feature only when asked, and then scores nothing", async ({ demo, page }) => {
  await demo.drop(edgeFile(), people());
  await demo.trainOn();
  await expect(demo.provenance).not.toContainText("features");
  await expect(page.getByText("predict team for half")).toBeVisible();
  await page.getByText("Also learn from").click();
  await demo.field("Learn from team").check();
  await demo.train();
  await expect(demo.provenance).toContainText(/features team \(weight [01]\.\d\d\)/);
  await expect(page.getByText("predict jobs for half")).toBeVisible();
  await expect(page.getByRole("term").first()).toHaveText("Suggested links");
  const learnt = await demo.vectors();

  const saved = await demo.save("Save the whole work");
  await page.reload();
  await demo.choose(saved);
  await expect(page.getByText("The vectors on show took")).toBeVisible();
  const script = file("repeat.mjs", await page.getByLabel("Script").textContent());
  expect(runScript(script, edgeFile(), people())).toBe(learnt);
});

test("a ticked column changes the vectors: nodes that share a value draw together", async ({
  demo,
  page,
}) => {
  // Each town is many small pieces that no edge joins, so only the column can say which belong together.
  const ids = Array.from({ length: 300 }, (_, node) => node);
  const pairs = ids.filter((node) => node % 10).map((node) => [node - 1, node]);
  const townOf = (node) => "abc"[Math.floor(node / 10) % 3];
  await demo.drop(
    edgeFile("pairs.csv", pairs),
    file("towns.csv", `node,group\n${ids.map((id) => [id, townOf(id)]).join("\n")}\n`),
  );
  const shareInOwnTown = async () => {
    const lists = await (await loadEmbedding(await demo.vectors())).mostSimilarBatch(ids, { top: 30 });
    return (
      lists.flatMap((list, node) => list.filter(({ id }) => townOf(id) === townOf(node))).length /
      (30 * ids.length)
    );
  };
  await demo.trainOn();
  const linksAlone = await shareInOwnTown();
  await page.getByText("Also learn from").click();
  await demo.field("Learn from group").check();
  await demo.train();
  expect(await shareInOwnTown()).toBeGreaterThan(linksAlone + 0.2);
});

test("labels without a header are called labels, and whole numbers among them are classes", async ({
  demo,
  page,
}) => {
  await demo.trainOn(edgeFile());
  const once = nodeIds()
    .map((id, at) => `${id} ${100 + (at % 14)}\n`)
    .join("");
  for (const [name, text] of [
    ["one.labels", once],
    ["several.labels", `${once}a0 101\nb0 101\n`],
  ]) {
    await demo.drop(file(name, text));
    await expect(page.getByText(name, { exact: true })).toBeVisible();
    await expect(demo.field("Colour by").locator("option:checked")).toHaveText("label");
    await expect(demo.list("Legend")).toHaveCount(14);
  }
});

test("a picked cluster goes with its clustering, and a group is not saved from a moving map", async ({
  demo,
  page,
}) => {
  await demo.trainOn(edgeFile());
  await expect(demo.list("Legend")).toHaveText(Array(3).fill(/\d: ([abc])\d, \1\d \(8\)$/));
  await demo.list("Legend").last().click();
  await expect(demo.list("Members")).toHaveCount(8);
  await demo.field("Number of clusters").fill("1");
  await expect(demo.list("Legend")).toHaveText([/\(24\)/]);
  await expect(demo.details).toHaveCount(0);

  await demo.list("Legend").click();
  const enabledAtOnce = await page.evaluate(async () => {
    [...document.querySelectorAll("button")].find((button) => button.textContent === "Train").click();
    const busy = '[aria-label="Map"][aria-busy="true"] .meter';
    await new Promise((resolve) =>
      new MutationObserver(() => document.querySelector(busy) && resolve()).observe(document.body, {
        subtree: true,
        childList: true,
      }),
    );
    return [...document.querySelectorAll("button:enabled")].map((button) => button.textContent).join();
  });
  expect(enabledAtOnce).not.toMatch(/Save (group|table|map)/);
});

test("scores use one split, and the table of p and q goes with its settings", async ({ demo, page }) => {
  // Cliques with gaps, so that there is something to get wrong.
  await demo.choose(
    edgeFile(
      "gaps.csv",
      cliques("abcde").filter((_, at) => at % 3 > 0),
    ),
  );
  await demo.set({ Dimensions: 16, Epochs: 1 });
  const scores = async () => {
    await demo.train();
    await expect(page.getByRole("term")).toHaveText([
      "Suggested links",
      "Shared neighbours",
      "PageRank",
      "Popularity",
    ]);
    return page.getByRole("definition").allTextContents();
  };
  const first = await scores();
  expect(first[0]).toMatch(/^0\.\d\d ± 0\.\d\d$/);
  expect(await scores()).toEqual(first);

  await demo.button("Compare p and q").click();
  await demo.button("Use p 4 and q 0.25").click();
  await expect(demo.button(/^Use p/)).toHaveCount(9, { timeout: 30_000 });
  await expect(demo.field("p")).toHaveValue("4");
  await expect(demo.field("q")).toHaveValue("0.25");
  await demo.set({ Dimensions: 8 });
  await expect(demo.button(/^Use p/)).toHaveCount(0);
});
