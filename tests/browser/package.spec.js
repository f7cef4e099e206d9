import { expect, test } from "@playwright/test";
import { node2vec } from "node2vec-wasm";
import { root } from "../../scripts/process.js";
import { isolationHeaders, serve } from "../../scripts/serve.js";
import { communities, text } from "../api/support/shapes.js";

const edges = text(communities(600, 6));

for (const isolated of [true, false]) {
  test.describe(isolated ? "an isolated page" : "a page without isolation", () => {
    let site;
    test.beforeAll(async () => {
      site = await serve(`${root}dist`, isolated ? isolationHeaders : {});
    });
    test.afterAll(() => site.close());
    test.beforeEach(({ page }) => page.goto(`${site.url}/blank.html`));

    test("trains to the same bits as Node, in overlapping calls", async ({ page }) => {
      const modes = [
        { p: 0.5, q: 2 },
        { architecture: "cbow" },
        { objective: "hierarchical-softmax" },
        { tied: true },
      ];
      const runs = modes.map((mode, seed) => ({
        ...mode,
        seed,
        dimensions: 10,
        numWalks: 2,
        epochs: 1,
        threads: 3,
      }));
      const results = await page.evaluate(
        async ([edges, runs]) => {
          const { node2vec } = await import("/index.js");
          const all = await Promise.all(runs.map((options) => node2vec(new Blob([edges]), options)));
          return all.map(({ vectors, report }) => ({ vectors: [...vectors], threads: report.threads }));
        },
        [edges, runs],
      );
      for (const [index, options] of runs.entries()) {
        expect(results[index].threads).toBe(isolated ? 3 : 1);
        expect(results[index].vectors).toEqual([...(await node2vec(edges, options)).vectors]);
      }
    });

    test("aborts without waiting for the worker, names a bad line, and then works", async ({ page }) => {
      const outcome = await page.evaluate(async (edges) => {
        const { node2vec } = await import("/index.js");
        const controller = new AbortController();
        let tasksSinceAbort = 0;
        const onProgress = ({ phase }) => {
          if (phase !== "training") return;
          setTimeout(() => tasksSinceAbort++);
          controller.abort();
        };
        const abort = await node2vec(edges, { epochs: 100_000, signal: controller.signal, onProgress }).catch(
          (e) => e,
        );
        const waited = tasksSinceAbort > 0;
        const bad = await node2vec("a b 1\nb c -1").catch((error) => error);
        return { abort: abort.name, waited, line: bad.line, ids: (await node2vec("a b\nb c")).ids };
      }, edges);
      expect(outcome).toMatchObject({ abort: "AbortError", waited: false, line: 2, ids: ["a", "b", "c"] });
    });
  });
}
