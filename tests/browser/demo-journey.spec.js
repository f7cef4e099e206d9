import { join } from "node:path";
import { expect } from "@playwright/test";
import { root } from "../../scripts/process.js";
import { serve } from "../../scripts/serve.js";
import { cliques, Demo, edgeFile, file, nodeFile, rowsOf, runScript, test } from "./demo-page.js";

test("the whole journey, a cancel included, works offline and makes no request", async ({
  demo,
  page,
  context,
}) => {
  const requests = [];
  context.on("request", (request) => request.url().startsWith("blob:") || requests.push(request.url()));
  page.on("websocket", (socket) => requests.push(socket.url()));
  await context.setOffline(true);

  await test.step("a dropped file is described", async () => {
    await demo.drop(edgeFile());
    await expect(page.getByText("24 nodes, 87 edges")).toBeVisible();
    await expect(page.getByRole("region", { name: "First rows" }).getByRole("row").nth(1)).toHaveText("a0a1");
  });

  await test.step("a long run shows its progress, and can be cancelled", async () => {
    await demo.field("Method").selectOption("node2vec");
    await demo.set({ Epochs: 20_000 });
    await demo.button("Train").click();
    await expect(page.getByText(/(s|min) left/)).toBeVisible();
    await expect(page.getByText(/nodes a second on \d+ thread/)).toBeVisible();
    await expect(page.getByRole("img", { name: "Loss curve" })).toBeVisible();
    await demo.button("Cancel").click();
    await expect(page.getByRole("progressbar")).toHaveCount(0);
    await expect(demo.button("Download")).toHaveCount(0);
  });

  await test.step("the next run gives a map, with a cluster for each clique", async () => {
    await demo.field("Method").selectOption("Automatic");
    await demo.set({ Epochs: "", Seed: 1 });
    await demo.train();
    await expect(demo.list("Legend")).toHaveText(Array(3).fill(/\(8\)/));
  });

  await test.step("a node shows its edges, similar nodes, missing links and walks", async () => {
    await demo.find("b4");
    await expect(demo.list("7 edges")).toHaveText(Array(7).fill(/b[^4]/));
    await expect(demo.list("Most similar")).toHaveText(Array(6).fill(/b[^4]/));
    await expect(demo.list("Likely missing links")).toHaveText(
      Array(5).fill(/[ac]\d\s*(Through b\d|By vectors)/),
    );
    await demo.field("Show sample walks").check();
    await demo.field("p").fill("0.000001");
    await expect(demo.list("Walks")).toHaveText(Array(3).fill(/^(b4 → b\d)( → \1){4}$/));
    await demo.field("p").fill("1");
  });

  await test.step("hidden edges score the vectors, and labels do once there are some", async () => {
    await page.keyboard.press("Escape");
    await expect(page.getByRole("term").first()).toHaveText("Suggested links");
    await demo.field("Table of nodes").setInputFiles(nodeFile());
    await expect(demo.list("Legend")).toHaveText(["team a (8)", "team b (8)", "team c (8)"]);
    await expect(page.getByRole("term").nth(4)).toHaveText("Micro-F1");
    expect(Number.parseFloat(await page.getByRole("definition").nth(4).textContent())).toBeGreaterThan(0.8);
  });

  await test.step("a second run replaces the first, and every format downloads", async () => {
    await demo.set({ Dimensions: 16 });
    await demo.train();
    const vectors = await demo.save("Download");
    expect(vectors.name).toBe("cliques-vectors.txt");
    const [head, ...rows] = rowsOf(vectors.text, " ");
    expect(head).toEqual(["24", "16"]);
    expect(rows.flatMap((row) => row.slice(1).map(Number)).filter(Number.isFinite)).toHaveLength(24 * 16);
    const names = new Set();
    for (const label of await demo.field("Format").getByRole("option").allTextContents()) {
      await demo.field("Format").selectOption({ label });
      names.add((await demo.save("Download")).name);
    }
    expect(names.size).toBe(7);
  });

  await test.step("samples and the libraries for other formats are at hand too", async () => {
    await demo.drop(file("g.graphml", '<graphml><graph><edge source="a" target="b"/></graph></graphml>'));
    await expect(page.getByText("2 nodes, 1 edge")).toBeVisible();
    for (const name of ["edges-and-nodes.xlsx", "zstd.parquet"]) {
      await demo.choose(join(root, "tests/fixtures/tables", name));
      await expect(page.getByText(`How ${name} was read`)).toBeVisible();
    }
    await page.getByText("Samples and pasting").click();
    for (const [sample, size] of [
      ["Karate club", "34 nodes, 78 edges"],
      ["Les Misérables", "77 nodes, 254 edges"],
      ["Communities", "10,000 nodes"],
    ]) {
      await demo.button(sample).click();
      await expect(page.getByText(size)).toBeVisible();
    }
  });

  expect(requests).toEqual([]);
});

test("once the page has loaded, the browser refuses it even its own host", async ({ demo, page }) => {
  await expect(page.evaluate((url) => fetch(url), demo.url)).rejects.toThrow("Failed to fetch");
  await expect.poll(() => demo.errors.join()).toContain("Content Security Policy");
  demo.errors.length = 0;
});

test("a static host with no headers serves it under a sub-path, with threads", async ({ page }) => {
  const site = await serve(join(root, "web"));
  const demo = new Demo(page);
  await page.goto(`${site.url}/dist/`);
  await demo.choose(edgeFile());
  await demo.set({ Threads: 2 });
  await demo.train();
  await expect(page.getByText(/took .* on 2 threads/)).toBeVisible();
  site.close();
});

test("without isolation or a service worker, it trains on one thread", async ({ page }) => {
  const site = await serve(join(root, "web/dist"));
  await page.addInitScript(() => delete Navigator.prototype.serviceWorker);
  const demo = new Demo(page);
  await page.goto(site.url);
  await demo.choose(edgeFile());
  await demo.train();
  await expect(page.getByText(/took .* on 1 thread$/)).toBeVisible();
  site.close();
});

const graphml = `<graphml><key id="w" for="edge" attr.name="Weight" attr.type="double"/><graph edgedefault="undirected">
${cliques()
  .map(
    ([source, target], at) =>
      `<edge source="${source}" target="${target}"><data key="w">${1 + (at % 7)}</data></edge>`,
  )
  .join("\n")}</graph></graphml>`;

test("the saved code repeats a run exactly, from a file or a sample", async ({ demo, page }) => {
  for (const [method, input] of [
    ["LINE", undefined],
    ["Automatic", edgeFile('it\'s "mine".csv', cliques("xyz"))],
    ["DeepWalk", file("cliques.graphml", graphml)],
  ]) {
    await (input ? demo.choose(input) : demo.button("Les Misérables").click());
    await page.getByText(`How ${input?.name ?? "les-miserables.csv"} was read`).waitFor();
    await demo.field("Directed").check();
    await demo.field("Method").selectOption(method);
    await demo.set({ Dimensions: 8, Epochs: 2, ...(method === "Automatic" && { q: 0.5 }) });
    await demo.train();
    await page.getByText("Repeat this run").click();
    expect(runScript(await demo.save("Save the code"), ...(input ? [input] : []))).toBe(await demo.vectors());
  }
});
