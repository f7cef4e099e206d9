import { gzipSync } from "node:zlib";
import { expect } from "@playwright/test";
import { cliques, edgeFile, file, rowsOf, test } from "./demo-page.js";

test("a bad file shows the line at fault, and the user keeps their work", async ({ demo, page }) => {
  await demo.trainOn(edgeFile());
  const before = await demo.save("Download");
  const filler = "a,b,1\n".repeat(50_000);
  await demo.choose(file("bad.csv.gz", gzipSync(`source,target,weight\n${filler}left,right,-x\n${filler}`)));
  await expect(page.getByRole("region", { name: "First rows" }).getByRole("row").nth(1)).toHaveText("ab1");
  await expect(demo.field("Source").getByRole("option")).toHaveText(["source", "target", "weight"]);
  await expect(page.getByRole("alert")).toContainText("Line 50002 left,right,-x");
  await demo.button("Back to cliques.csv").click();
  await demo.settled();
  expect((await demo.save("Download")).text).toBe(before.text);
});

test("an error goes with its cause, and a file for another tool is named as such", async ({ demo, page }) => {
  await demo.choose(edgeFile());
  await demo.set({ Dimensions: 1 });
  await demo.button("Train").click();
  await expect(page.getByRole("alert")).toContainText("dimensions");
  await demo.set({ Dimensions: 16 });
  await expect(page.getByRole("alert")).toHaveCount(0);
  await demo.train();
  for (const [format, advice] of [
    ["npz", "for NumPy"],
    ["projector-vectors", "Embedding Projector"],
    ["projector-metadata", "Embedding Projector"],
  ]) {
    await demo.field("Format").selectOption(format);
    await demo.choose(await demo.save("Download"));
    await expect(page.getByRole("alert")).toContainText(advice);
    await demo.button("Back to").click();
  }
  for (const format of ["word2vec", "word2vec-binary", "csv"]) {
    await demo.field("Format").selectOption(format);
    await demo.choose({ ...(await demo.save("Download")), name: format });
    await expect(demo.provenance).toHaveText(
      `Reopened from ${format}: The file does not say what made them.`,
    );
  }
});

test("an ambiguous file is settled by one of its readings, and a guess can be corrected", async ({
  demo,
  page,
}) => {
  await demo.choose(file("calls.csv", "source,target,alpha,beta\n1,2,5,0.5\n2,1,6,0.25\n2,3,7,4\n"));
  await expect(page.getByRole("alert")).toContainText("more than one way");
  const reading = demo
    .list("Readings")
    .filter({ has: page.getByRole("columnheader", { name: "Weight beta" }) });
  await reading.getByRole("button").click();
  await expect(page.getByRole("alert")).toHaveCount(0);
  await expect(page.getByRole("columnheader", { name: "Weight beta" })).toBeVisible();
  await expect(page.getByText("3 nodes, 2 edges")).toBeVisible();
  await expect(page.getByText("Kept the larger weight")).toBeVisible();
  await demo.field("Directed").check();
  await expect(page.getByText("3 nodes, 3 edges")).toBeVisible();
  await demo.field("Source").selectOption("target");
  await expect(page.getByRole("columnheader", { name: "Target source" })).toBeVisible();
  await page.getByLabel("Two kinds of node").check();
  await expect(page.getByText("5 nodes, 3 edges")).toBeVisible();
});

test("pasted text is read, and stays in its box if it fails", async ({ demo, page }) => {
  await demo.button("Paste edges").click();
  await demo.field("Pasted edges").fill("a b 1\nb c x");
  await demo.button("Read these edges").click();
  await expect(page.getByRole("alert")).toContainText("Line 2 b c x");
  await expect(demo.field("Pasted edges")).toHaveValue("a b 1\nb c x");
  await demo.field("Pasted edges").fill("a b 1\nb c 1");
  await demo.button("Read these edges").click();
  await expect(page.getByText("3 nodes, 2 edges")).toBeVisible();
});

test("labels come with a dropped graph, and labels of another graph are refused", async ({ demo, page }) => {
  await demo.drop(file("my_labels.csv", "node,label\na0,x\nb0,y\nzz,y\n"), edgeFile());
  await expect(page.getByText("Describes 2 of the nodes")).toBeVisible();
  await demo.field("Table of nodes").setInputFiles(file("other.csv", "node,label\n1,x\n2,y\n"));
  await expect(page.getByRole("alert")).toContainText("none of the nodes");
  await expect(page.getByText("Describes 2 of the nodes")).toBeVisible();
});

const gexf = `<?xml version="1.0" encoding="UTF-8"?>
<gexf xmlns="http://gexf.net/1.3" version="1.3"><graph defaultedgetype="directed">
<nodes><node id="0" label="Zoë"/><node id="1" label="Bo"/><node id="2" label="Cy"/><node id="3"/></nodes>
<edges><edge source="0" target="1" weight="2.5"/><edge source="2" target="0" weight="4"/></edges>
</graph></gexf>`;

test("GEXF keeps its names, weights, direction and isolated nodes", async ({ demo, page }) => {
  await demo.choose(file("people.gexf", gexf));
  await expect(page.getByText("4 nodes, 2 edges")).toBeVisible();
  await demo.train();
  await demo.find("zoe");
  await expect(demo.list("2 edges")).toHaveText(["Cy 4 in", "Bo 2.5 out"]);
});

test("XML that is cut short or malformed is refused", async ({ demo, page }) => {
  await demo.choose(file("cut.gexf", gexf.slice(0, gexf.indexOf('<edge source="2"'))));
  await expect(page.getByRole("alert")).toContainText("cut.gexf could not be read");
  await demo.choose(file("odd.gexf", gexf.replace("</nodes>", "</node>")));
  await expect(page.getByRole("alert")).toContainText("Line 3 <nodes>");
});

test("names that look like markup or formulas stay text", async ({ demo, page }) => {
  const markup = "<img src=x onerror=alert(1)>";
  const renamed = { a0: markup, a1: "=1+1" };
  const edges = cliques().map((edge) => edge.map((id) => renamed[id] ?? id));
  await demo.drop(
    edgeFile(`${markup}.csv`, edges),
    file("labels.csv", `node,label\na2,${markup}\nb2,plain\n`),
  );
  await expect(page.getByRole("cell", { name: markup }).first()).toBeVisible();
  await page.getByText("Describes 2").waitFor();
  await demo.train();
  await expect(demo.list("Legend").first()).toContainText(markup);
  await demo.find("<img");
  await demo.field("Show sample walks").check();
  await expect(demo.details.getByRole("heading").first()).toHaveText(markup);
  await expect(demo.list("Walks").first()).toContainText(markup);
  await expect(page.getByRole("main").locator("img")).toHaveCount(0);
  // word2vec text cannot hold a name with spaces.
  expect((await demo.save("Download")).name).toMatch(/\.csv$/);
  const ids = rowsOf((await demo.save("Save table")).text).map(([id]) => id);
  expect(ids).toEqual(expect.arrayContaining([markup, "'=1+1"]));
});
