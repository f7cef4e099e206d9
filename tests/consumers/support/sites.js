// The ways in which a project's pages are built into a folder, and served at a URL.
import { once } from "node:events";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { build as esbuild } from "esbuild";
import sirv from "sirv";
import webpack from "webpack";
import { root as checkout } from "../../../scripts/process.ts";
import { isolationHeaders } from "../../../scripts/serve.ts";
import { install, pack, run, temporaryFolder } from "./project.js";
import { recipe, saveRecipe } from "./recipes.js";

const project = await install(await pack());
const dist = join(project, "node_modules/node2vec-wasm/dist");
const closers = [];

export const closeSites = () => Promise.all(closers.splice(0).map((close) => close()));

/** Serves a folder. `headers` gives the headers for a path; `single` answers unknown paths with the page. */
export async function host(folder, { headers = () => isolationHeaders, single = false } = {}) {
  const files = sirv(folder, { dev: true, single, ignores: false });
  const server = createServer((request, response) => {
    response.setHeaders(new Map(Object.entries(headers(request.url))));
    files(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  closers.push(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/`;
}

function copy(from, names, to) {
  for (const name of names) cpSync(join(from, name), join(to, name));
  return to;
}

/** A folder with these files of the package. */
export const packageFiles = (names, folder = temporaryFolder()) => copy(dist, names, folder);

/** A folder with an unbundled page, which imports the package from `from` and holds `files` of it. */
export function plain({ files, from = "./index.js", entry = "main.js" }) {
  const folder = copy(project, ["index.html", "train.js"], packageFiles(files));
  for (const [source, target] of [
    [entry, "main.js"],
    ["own-worker.js", "own-worker.js"],
  ]) {
    const script = readFileSync(join(project, source), "utf8");
    writeFileSync(join(folder, target), script.replace('"node2vec-wasm"', JSON.stringify(from)));
  }
  return folder;
}

/** Vite takes its entry from a page, so each gets a root of its own inside the project. */
function viteSettings(name, entry) {
  const root = copy(project, ["index.html", "train.js", "own-worker.js"], join(project, name));
  cpSync(join(project, entry), join(root, "main.js"));
  return { root, cacheDir: join(project, "node_modules/.vite", name), configFile: false, logLevel: "error" };
}

export async function viteBuild(vite, entry = "main.js") {
  const outDir = temporaryFolder();
  await vite.build({ ...viteSettings(`build-${vite.version}-${entry}`, entry), build: { outDir } });
  return outDir;
}

/** `heading` names the recipe that configures the server, if it needs one. */
export async function viteDev(vite, heading) {
  const settings = viteSettings(`dev-${vite.version}`, "main.js");
  const server = await vite.createServer({
    ...settings,
    configFile: heading ? saveRecipe(heading, settings.root) : false,
    server: { host: "127.0.0.1", port: 0, headers: isolationHeaders },
  });
  await server.listen();
  closers.push(() => server.close());
  return server.resolvedUrls.local[0];
}

/** Fails on any warning too, since users would see it on every build. */
export async function webpackBuild(entry = "main.js", target = "web") {
  const path = copy(project, ["index.html"], temporaryFolder());
  const settings = { mode: "production", target, context: project, entry: `./${entry}`, output: { path } };
  const stats = await new Promise((resolve, reject) =>
    // The size hint is about any asset over 244 KiB before compression.
    webpack({ ...settings, performance: false }, (error, done) => (error ? reject(error) : resolve(done))),
  );
  if (stats.hasErrors() || stats.hasWarnings()) throw new Error(stats.toString("errors-warnings"));
  return path;
}

/** The folder that the commands in the docs make. */
export async function esbuildRecipe() {
  const path = `PATH="$0/node_modules/.bin:$PATH"`;
  await run(project, "bash", ["-ec", `${path}\n${recipe("esbuild")}`, checkout]);
  return copy(project, ["index.html"], join(project, "public"));
}

/** A classic script, which has no `import.meta.url` to find the assets by. */
export async function esbuildScript(entry = "main.js") {
  const folder = copy(project, ["index.html"], temporaryFolder());
  const outfile = join(folder, "main.js");
  await esbuild({
    entryPoints: [join(project, entry)],
    bundle: true,
    format: "iife",
    outfile,
    logLevel: "error",
  });
  return folder;
}
