// Nothing that the user has made is lost: not to another file, a slip of the hand or a closed tab.
import { expect } from "@playwright/test";
import { BlobReader, BlobWriter, TextReader, TextWriter, ZipReader, ZipWriter } from "@zip.js/zip.js";
import { cliques, edgeFile, file, nodeFile, rowsOf, runScript, test } from "./demo-page.js";

test("a table is told by its content, a doubtful file is asked about, and each step can be undone", async ({
  demo,
  page,
}) => {
  await demo.trainOn(edgeFile());
  const first = await demo.vectors();

  await demo.drop(nodeFile("departments.csv"));
  await expect(demo.list("Legend")).toHaveText(["team a (8)", "team b (8)", "team c (8)"]);
  expect(await demo.vectors()).toBe(first);

  await demo.drop(file("other.csv", "a0,x\na0,y\na1,z\nb0,w\n"));
  await expect(page.getByRole("alert")).toContainText("What does other.csv hold?");
  await demo.button("Open as a graph").click();
  await expect(page.getByText("7 nodes, 4 edges")).toBeVisible();
  await demo.button("Undo opening other.csv").click();
  await expect(demo.list("Legend")).toHaveCount(3);
  expect(await demo.vectors()).toBe(first);

  await demo.set({ Seed: 2 });
  await demo.train();
  const second = await demo.vectors();
  expect(second).not.toBe(first);
  await page.keyboard.press("Control+z");
  expect(await demo.vectors()).toBe(first);
  await demo.button("Redo training").click();
  expect(await demo.vectors()).toBe(second);
});

test("a table that comes before its graph waits for it", async ({ demo, page }) => {
  await demo.drop(nodeFile());
  await expect(page.getByRole("alert")).toContainText("teams.csv waits for its graph");
  await demo.drop(edgeFile());
  await expect(page.getByText("24 nodes, 87 edges")).toBeVisible();
  await expect(page.getByText("Describes 24 of the nodes")).toBeVisible();
});

test("a double click on Cancel stops, and the page still says what made the vectors", async ({
  demo,
  page,
}) => {
  await demo.trainOn(edgeFile(), { q: 0.5 });
  const before = await demo.vectors();
  await demo.field("Method").selectOption("DeepWalk");
  await demo.set({ Epochs: 20_000 });
  await demo.button("Train").click();
  await expect(demo.button("Download")).toBeDisabled();
  await demo.button("Cancel").dblclick();
  await expect(demo.button("Cancel")).toHaveCount(0);
  await expect(page.getByText("The map shows earlier vectors")).toBeVisible();
  await expect(demo.provenance).toContainText(/Trained on cliques.csv: .*q = 0.5, 16 dimensions, seed 1/);
  await expect(demo.provenance).not.toContainText("DeepWalk");
  expect(await demo.vectors()).toBe(before);
  await demo.button("Go back to these settings").click();
  await expect(demo.field("q")).toHaveValue("0.5");
  await expect(page.getByText("The vectors on show took")).toBeVisible();
});

test("reopened vectors keep their place until their graph is read as it was", async ({ demo, page }) => {
  const pairs = cliques().map((edge) => edge.join(" "));
  const graph = file("pairs.txt", `${pairs.join("\n")}\n`);
  await demo.choose(graph);
  await page.getByLabel("Two kinds of node").check();
  await expect(page.getByText("42 nodes")).toBeVisible();
  await demo.set({ Dimensions: 16 });
  await demo.train();
  await demo.field("Colour by").selectOption("Kind of node");
  await expect(demo.list("Legend")).toHaveText(["source (21)", "target (21)"]);
  const text = await demo.vectors();
  await demo.field("Format").selectOption("safetensors");
  const saved = await demo.save("Download");
  await page.reload();
  await demo.choose(saved);
  await expect(demo.provenance).toContainText(
    /Reopened from pairs-vectors.safetensors: .*16 dimensions, seed \d/,
  );
  await demo.choose(edgeFile("unrelated.csv", cliques("xy")));
  await expect(page.getByText("are not those of this graph's nodes")).toBeVisible();
  await demo.choose(graph);
  await demo.find("source:a0");
  await expect(demo.list("8 edges")).toHaveCount(8);
  expect(await demo.vectors()).toBe(text);
});

test("a file that needs correcting keeps its weights and the table that came with it", async ({
  demo,
  page,
}) => {
  const rows = cliques().map(
    ([source, target], at) => `${at % 9 ? "note" : ""},${source},${target},${1 + (at % 5)}`,
  );
  await demo.drop(
    nodeFile("teams.csv"),
    file("calls.csv", `source,caller,target,weight\n${rows.join("\n")}\n`),
  );
  await expect(page.getByText("Waiting for it: teams.csv")).toBeVisible();
  await expect(page.getByRole("region", { name: "First rows" })).toContainText("a0");
  await demo.field("Target").selectOption("target");
  await demo.field("Source").selectOption("caller");
  await expect(page.getByText("24 nodes, 87 edges")).toBeVisible();
  await expect(page.getByRole("columnheader", { name: "Weight", exact: true })).toBeVisible();
  await expect(page.getByText("Describes 24 of the nodes")).toBeVisible();
});

test("a newer file of the graph updates the map in place", async ({ demo, page }) => {
  await demo.drop(edgeFile(), nodeFile());
  await demo.trainOn();
  const places = async () => {
    const [, ...rows] = rowsOf((await demo.save("Save table")).text);
    return new Map(rows.map(([id, , x, y]) => [id, [Number(x), Number(y)]]));
  };
  const before = await places();
  const newcomer = ["c2", "c3", "c4", "c5"].map((id) => [id, "c8"]);
  await demo.drop(edgeFile("monday.csv", [...newcomer, ...cliques().filter((edge) => !edge.includes("a7"))]));
  await expect(demo.provenance).toContainText(/Updated for monday.csv.*1 node added, 1 removed/);
  await expect(page.getByText("Describes 23 of the nodes")).toBeVisible();
  await demo.settled();
  const after = await places();
  expect([after.has("a7"), after.has("c8")]).toEqual([false, true]);
  for (const [id, [x, y]] of after) {
    const distance = ([, [oldX, oldY]]) => Math.hypot(x - oldX, y - oldY);
    const [nearest] = [...before].reduce((a, b) => (distance(b) < distance(a) ? b : a));
    expect(nearest[0]).toBe(id[0]);
  }
});

test("an update keeps each group's colour, though their order of size changes", async ({ demo }) => {
  await demo.drop(edgeFile(), nodeFile());
  await demo.trainOn();
  const colors = async () => {
    const byClique = {};
    for (const column of ["Cluster", "label"]) {
      await demo.field("Colour by").selectOption(column);
      await demo.settled();
      await expect(demo.list("Legend")).toHaveCount(3);
      for (const [text, color] of await demo.legend()) byClique[/^(\d:|team) ./.exec(text)[0]] = color;
    }
    return byClique;
  };
  const before = await colors();
  // A clique that shrinks comes last by size, and at most one of the two was last before.
  for (const clique of "ab") {
    await demo.drop(
      edgeFile(
        `${clique}.csv`,
        cliques().filter((edge) => !edge.includes(`${clique}7`)),
      ),
    );
    await expect(demo.provenance).toContainText(`Updated for ${clique}.csv`);
    expect(await colors()).toEqual(before);
  }
});

test("the saved code repeats an update, also after the work was saved and reopened", async ({
  demo,
  page,
}) => {
  await demo.drop(edgeFile(), nodeFile());
  await page.getByText("Also learn from").click();
  await demo.field("Learn from label").check();
  await demo.trainOn();
  await demo.drop(edgeFile("monday.csv", cliques().slice(3)));
  await expect(demo.provenance).toContainText("Updated for monday.csv");
  // A new clique is a region that has to be trained, which takes the seed.
  const tuesday = edgeFile("tuesday.csv", cliques("abcd"));
  await demo.drop(tuesday);
  await expect(demo.provenance).toContainText("Updated for tuesday.csv");
  const saved = await demo.save("Save the whole work");
  await page.reload();
  await demo.choose(saved);
  await page.getByText("Repeat this run").click();
  const [script, earlier] = [await demo.save("Save the code"), await demo.save("Save the earlier vectors")];
  expect(runScript(script, earlier, tuesday, nodeFile())).toBe(await demo.vectors());
});

/** The saved work, with its manifest changed. */
async function rewritten({ name, buffer }, edit) {
  const writer = new ZipWriter(new BlobWriter());
  for (const entry of await new ZipReader(new BlobReader(new Blob([buffer]))).getEntries()) {
    const content =
      entry.filename === "work.json"
        ? new TextReader(edit(await entry.getData(new TextWriter())))
        : new BlobReader(await entry.getData(new BlobWriter()));
    await writer.add(entry.filename, content);
  }
  return file(name, await (await writer.close()).arrayBuffer());
}

test("one file reopens the whole work, and a damaged or later one changes nothing", async ({
  demo,
  page,
}) => {
  await demo.drop(edgeFile(), nodeFile());
  await demo.field("Directed").check();
  await demo.set({ Dimensions: 16, q: 2 });
  await demo.train();
  await demo.field("Colour by").selectOption("Cluster");
  await demo.field("Number of clusters").fill("4");
  await expect(demo.list("Legend")).toHaveCount(4);
  await demo.set({ p: 4 });
  const state = async () => [
    await demo.vectors(),
    (await demo.save("Save table")).text,
    await demo.list("Legend").allTextContents(),
    await demo.provenance.textContent(),
    await page.getByLabel("Script").textContent(),
    await demo.field("p").inputValue(),
  ];
  const before = await state();
  const saved = await demo.save("Save the whole work");
  expect(saved.name).toBe("cliques-work.n2v");
  await page.reload();
  await demo.choose({ ...saved, name: "renamed" });
  await demo.settled();
  expect(await state()).toEqual(before);

  const flipped = Buffer.from(saved.buffer);
  flipped[flipped.indexOf("a0,a1")] ^= 1;
  for (const [bad, message] of [
    [file("cut.n2v", saved.buffer.subarray(0, 3000)), "damaged or cut short"],
    [await rewritten(saved, (text) => text.replace('"version": 1', '"version": 2')), "Use a newer page"],
    [file("flipped.n2v", flipped), "damaged or cut short"],
  ]) {
    await demo.choose(bad);
    await expect(page.getByRole("alert")).toContainText(message);
    await demo.button("Back to cliques.csv").click();
  }
  await demo.settled();
  expect(await state()).toEqual(before);
});

test("leaving the page asks first while the vectors are unsaved", async ({ demo, page }) => {
  const asks = () => page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
  await demo.trainOn(edgeFile());
  expect(await asks()).toBe(true);
  await demo.save("Save the whole work");
  expect(await asks()).toBe(false);
});

test("work reopens as it was, though its file has since become a question", async ({ demo, page }) => {
  const rows = Array.from({ length: 60 }, (_, at) => [at % 12, `d${at % 7}`, `m${at % 5}`]);
  await demo.choose(file("log.csv", `account,device,merchant\n${rows.join("\n")}\n`));
  await expect(page.getByText("24 nodes of 3 kinds, 120 edges")).toBeVisible();
  await demo.button("Read it this way").nth(2).click();
  await demo.train();
  const unanswered = await rewritten(await demo.save("Save the whole work"), (text) =>
    JSON.stringify(JSON.parse(text), (name, value) => (name === "columns" ? undefined : value)),
  );
  await page.reload();
  await demo.choose(unanswered);
  await demo.settled();
  await expect(page.getByText("17 nodes, 60 edges")).toBeVisible();
});
