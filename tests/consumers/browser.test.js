import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, describe, test } from "node:test";
import { gzipSync } from "node:zlib";
import * as vite from "vite";
import * as vite7 from "vite7";
import { isolationHeaders } from "../../scripts/serve.ts";
import { Browser, browsers, skipWithout } from "./support/browsers.js";
import { files, toured, trained } from "./support/project.js";
import { recipe } from "./support/recipes.js";
import {
  closeSites,
  esbuildRecipe,
  esbuildScript,
  host,
  packageFiles,
  plain,
  viteBuild,
  viteDev,
  webpackBuild,
} from "./support/sites.js";

const assets = ["worker.js", "engine.wasm"];
const readers = ["xml.js", "workbook.js", "parquet.js"];
/** The plain pages are given these files of the package and no others. */
const downloads = ["index.js", ...assets];
const whole = plain({ files: downloads });
const without = (name) => plain({ files: downloads.filter((file) => file !== name) });

const unisolated = { headers: () => ({}) };
const policy = (text) => ({ headers: () => ({ ...isolationHeaders, "Content-Security-Policy": text }) });
const strict = recipe("Content Security Policy").replace("Content-Security-Policy:", "").trim();
const cdn = await host(packageFiles(downloads), { headers: () => ({ "Access-Control-Allow-Origin": "*" }) });
const fromCdn = plain({ files: [], from: `${cdn}index.js` });
const cdnPolicy = `default-src 'self' ${cdn}; script-src 'self' ${cdn} 'wasm-unsafe-eval'`;
const ownWorker = plain({ files: downloads, entry: "with-own-worker.js" });
const configured = await esbuildScript("with-configure.js");
packageFiles([...assets, ...readers], join(configured, "assets"));

const threaded = {
  "a plain script": await host(whole),
  "a script from another origin": await host(fromCdn),
  "a script from another origin, with a CSP": await host(fromCdn, policy(`${cdnPolicy}; worker-src blob:`)),
  "a page with a strict CSP": await host(whole, policy(strict)),
  "the user's own worker": await host(ownWorker),
  "Vite's development server": await viteDev(vite),
  "a Vite build": await host(await viteBuild(vite)),
  "a Vite build of the user's own worker": await host(await viteBuild(vite, "with-own-worker.js")),
  "Vite 7's development server": await viteDev(vite7, "Vite 7"),
  "a Vite 7 build": await host(await viteBuild(vite7)),
  "a Vite 7 build of the user's own worker": await host(await viteBuild(vite7, "with-own-worker.js")),
  "a webpack build": await host(await webpackBuild()),
  "a webpack build of the user's own worker": await host(await webpackBuild("with-own-worker.js")),
  "an esbuild module with the assets beside it": await host(await esbuildRecipe()),
  "an esbuild script that calls configure": await host(configured),
};

const complete = [...downloads, ...readers];
const fullCdn = await host(packageFiles(complete), {
  headers: () => ({ "Access-Control-Allow-Origin": "*" }),
});
const onDemand = {
  "a page with a strict CSP": await host(plain({ files: complete }), policy(strict)),
  "a script from another origin": await host(plain({ files: [], from: `${fullCdn}index.js` })),
  ...Object.fromEntries(
    Object.entries(threaded).filter(
      ([name]) => /Vite|webpack|esbuild/.test(name) && !name.includes("worker"),
    ),
  ),
};

const unthreaded = {
  "a page without isolation": await host(whole, unisolated),
  "a script from another origin, without isolation": await host(fromCdn, unisolated),
  "the user's own worker, without isolation": await host(ownWorker, unisolated),
};

const faults = {
  "a missing engine.wasm": [await host(without("engine.wasm")), /engine\.wasm did not load.*404/],
  "a page served in place of engine.wasm": [
    await host(without("engine.wasm"), { single: true }),
    /engine\.wasm did not load.*web page/,
  ],
  "a missing worker.js": [await host(without("worker.js")), /worker\.js.*missing/],
  "a page served in place of worker.js": [
    await host(without("worker.js"), { single: true }),
    /worker\.js.*missing/,
  ],
  "a CSP that forbids workers": [await host(whole, policy(`${strict}; worker-src 'none'`)), /worker-src/],
  "a CSP that forbids a copy of another origin's worker": [
    await host(fromCdn, policy(cdnPolicy)),
    /worker-src blob:/,
  ],
  "a CSP that forbids WebAssembly": [await host(whole, policy("default-src 'self'")), /wasm-unsafe-eval/],
  "isolation headers on the page alone": [
    await host(whole, { headers: (path) => (path === "/worker.js" ? {} : isolationHeaders) }),
    /Cross-Origin-Embedder-Policy/,
  ],
  "a bundle that has lost its own URL": [await host(await esbuildScript()), /configure\(/],
};

const threadFaults = {
  "a CSP that forbids the worker's threads": [
    await host(whole, {
      headers: (path) => policy(path === "/worker.js" ? `${strict}; worker-src 'none'` : strict).headers(),
    }),
    /thread.*worker-src/,
  ],
};

const silent = without("worker.js");
writeFileSync(join(silent, "worker.js"), "");
/** This takes half a minute, so only the first browser waits for it. */
const slowFaults = { "an empty worker.js": [await host(silent), /worker\.js does not answer/] };

after(closeSites);

test("a first training downloads at most 550 KB, gzipped", (t) => {
  const sizes = downloads.map((name) => gzipSync(readFileSync(join(whole, name))).length);
  const total = sizes.reduce((sum, size) => sum + size);
  t.diagnostic(`${total} bytes`);
  assert.ok(total <= 550_000, `${downloads} take ${sizes} bytes`);
});

for (const kind of browsers) {
  describe(kind.name, { skip: skipWithout(kind) }, () => {
    const { threads = 2 } = kind;
    const browser = new Browser(kind);
    after(() => browser.close());

    for (const [name, url] of Object.entries(threaded)) {
      test(`${name} gives Node's vectors, with threads: ${threads}`, async () => {
        assert.deepEqual(await browser.visit(url), { digest: trained.digest, threads });
      });
    }
    for (const [name, url] of Object.entries(unthreaded)) {
      test(`${name} gives Node's vectors, on one thread`, async () => {
        assert.deepEqual(await browser.visit(url), { digest: trained.digest, threads: 1 });
      });
    }
    for (const [name, url] of Object.entries(onDemand)) {
      test(`${name} loads the readers of XML, workbooks and Parquet`, async () => {
        assert.deepEqual(await browser.visit(url, { files }), toured.edgeCounts);
      });
    }
    test("a missing reader is the engine's fault and not the file's", async () => {
      assert.deepEqual(
        await browser.visit(threaded["a plain script"], { files }),
        // gzip is part of the script.
        [...readers.map(() => "ENGINE_UNAVAILABLE"), toured.edgeCounts.at(-1)],
      );
    });
    const possible = { ...faults, ...(threads > 1 && threadFaults), ...(kind === browsers[0] && slowFaults) };
    for (const [name, [url, cause]] of Object.entries(possible)) {
      test(`${name} is named as the cause`, async () => {
        const { code, message } = await browser.visit(url);
        assert.match(message ?? "no error", cause);
        assert.equal(code, "ENGINE_UNAVAILABLE");
      });
    }
  });
}
