import { expect } from "@playwright/test";
import { cliques, edgeFile, file, rowsOf, test } from "./demo-page.js";

test("a bad file shows the line at fault, and the user keeps their work", async ({ demo, page }) => {
  await demo.choose(edgeFile());
  await demo.train();
  const before = await demo.save("Download");
  const filler = "a,b,1\n".repeat(50_000);
  await demo.choose(file("bad.csv", `source,target,weight\n${filler}left,right,-3\n${filler}`));
  await expect(page.getByRole("alert")).toContainText("negative");
  await expect(page.getByRole("alert")).toContainText("Line 50002 left,right,-3");
  await demo.button("Back to cliques.csv").click();
  await demo.settled();
  expect((await demo.save("Download")).text).toBe(before.text);
});

test("a bad setting is named, and cancelling a second run keeps the first", async ({ demo, page }) => {
  await demo.choose(edgeFile());
  await demo.train();
  const before = await demo.save("Download");
  await demo.set({ Dimensions: 1 });
  await demo.button("Train").click();
  await expect(page.getByRole("alert")).toContainText("dimensions");
  await demo.set({ Dimensions: 32, Epochs: 20_000 });
  await demo.button("Train").click();
  await expect(demo.button("Download")).toBeDisabled();
  await demo.button("Cancel").click();
  expect((await demo.save("Download")).text).toBe(before.text);
});

test("an ambiguous file is settled with the controls, and a guess can be corrected", async ({
  demo,
  page,
}) => {
  await demo.choose(file("calls.csv", "source,target,alpha,beta\n1,2,5,0.5\n2,1,6,0.25\n2,3,7,4\n"));
  await expect(page.getByRole("alert")).toContainText("could each be the weight");
  await demo.field("Weight").selectOption("beta");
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
  await demo.field("Pasted edges").fill("a b 1\nb c -1");
  await demo.button("Read these edges").click();
  await expect(page.getByRole("alert")).toContainText("Line 2 b c -1");
  await expect(demo.field("Pasted edges")).toHaveValue("a b 1\nb c -1");
  await demo.field("Pasted edges").fill("a b 1\nb c 1");
  await demo.button("Read these edges").click();
  await expect(page.getByText("3 nodes, 2 edges")).toBeVisible();
});

test("labels come with a dropped graph, and labels of another graph are refused", async ({ demo, page }) => {
  await demo.drop(file("my_labels.csv", "node,label\na0,x\nb0,y\nzz,y\n"), edgeFile());
  await expect(page.getByText("Labels for 2 of the nodes")).toBeVisible();
  await demo.field("Labels").setInputFiles(file("other.csv", "node,label\n1,x\n2,y\n"));
  await expect(page.getByRole("alert")).toContainText("none of the nodes");
  await expect(page.getByText("Labels for 2 of the nodes")).toBeVisible();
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
  await page.getByText("Labels for 2").waitFor();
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
