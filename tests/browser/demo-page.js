// What the demo's tests share: a server for web/dist, and the steps that a user takes.
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { test as base, expect } from "@playwright/test";
import { root } from "../../scripts/process.js";
import { isolationHeaders, serve } from "../../scripts/serve.js";

export const file = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });

/** Cliques of eight in a ring, as rows of two ids. Node "b3" is the fourth of clique "b". */
export function cliques(names = "abc") {
  return [...names].flatMap((name, at) => {
    const ids = Array.from({ length: 8 }, (_, member) => name + member);
    const inside = ids.flatMap((id, member) => ids.slice(member + 1).map((other) => [id, other]));
    return [...inside, [ids[0], `${names[(at + 1) % names.length]}1`]];
  });
}

export const edgeFile = (name = "cliques.csv", edges = cliques()) =>
  file(name, `source,target\n${edges.join("\n")}\n`);

export const nodeIds = () => [...new Set(cliques().flat())].sort();

export const nodeFile = (name = "teams.csv") =>
  file(
    name,
    `node,label\n${nodeIds()
      .map((id) => `${id},team ${id[0]}\n`)
      .join("")}`,
  );

export const rowsOf = (text, separator = ",") =>
  text
    .trim()
    .split("\n")
    .map((line) => line.split(separator));

/** Runs a script that the page gave, beside these files, and gives the vectors that it writes. */
export function runScript(script, ...files) {
  const folder = base.info().outputDir;
  mkdirSync(folder, { recursive: true });
  for (const { name, buffer } of [script, ...files]) writeFileSync(join(folder, name), buffer);
  execFileSync(process.execPath, [script.name], { cwd: folder });
  return readFileSync(join(folder, "vectors.txt"), "utf8");
}

export class Demo {
  constructor(page) {
    this.page = page;
    this.map = page.getByRole("application");
    this.details = page.getByRole("complementary", { name: "Details" });
    this.provenance = page.getByRole("region", { name: "Vectors on show" });
    this.matches = page.getByRole("listbox").getByRole("option");
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: ["Train", "Filter"].includes(name) });
  }

  field(name) {
    return this.page.getByLabel(name, { exact: true });
  }

  list(name) {
    return this.page.getByRole("list", { name }).getByRole("listitem");
  }

  async choose(chosen) {
    await this.field("Open a file").setInputFiles(chosen);
  }

  async drop(...files) {
    const contents = files.map(({ name, buffer }) => [name, [...buffer]]);
    const dataTransfer = await this.page.evaluateHandle((contents) => {
      const transfer = new DataTransfer();
      for (const [name, bytes] of contents) transfer.items.add(new File([Uint8Array.from(bytes)], name));
      return transfer;
    }, contents);
    await this.page.getByRole("main").dispatchEvent("drop", { dataTransfer });
  }

  async set(settings) {
    const folded = this.page.locator("details:not([open])").getByText("More settings");
    await this.button("Train").waitFor();
    if (await folded.isVisible()) await folded.click();
    for (const [name, value] of Object.entries(settings)) await this.field(name).fill(String(value));
  }

  async train() {
    await this.button("Train").click();
    await this.button("Train").waitFor();
    await this.settled();
  }

  /** A quick, seeded run on this file, or on the graph that is open. */
  async trainOn(chosen, settings) {
    if (chosen) await this.choose(chosen);
    await this.set({ Dimensions: 16, Seed: 1, ...settings });
    await this.train();
  }

  /** The vectors on show, as text. */
  async vectors() {
    await this.field("Format").selectOption("word2vec");
    return (await this.save("Download")).text;
  }

  /** Each line of the legend, as its text and its colour. */
  legend() {
    return this.list("Legend").evaluateAll((items) =>
      items.map((item) => [item.textContent.trim(), item.querySelector(".swatch").style.background]),
    );
  }

  async settled() {
    await this.page.locator('[aria-label="Map"][aria-busy="false"]').waitFor();
  }

  async find(name) {
    await this.field("Find a node").fill(name);
    await this.field("Find a node").press("Enter");
    await this.details.getByText("Most similar").waitFor();
  }

  /** Presses a button, and gives the file that it saves. */
  async save(name) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.button(name).click()]);
    const buffer = await readFile(await download.path());
    return { name: download.suggestedFilename(), mimeType: "text/plain", buffer, text: buffer.toString() };
  }
}

export const test = base.extend({
  /** The open page. An uncaught error or a breach of the page's security policy fails the test. */
  demo: async ({ page }, use) => {
    const site = await serve(join(root, "web/dist"), isolationHeaders);
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    await page.goto(site.url);
    await page.getByRole("main").waitFor();
    await use(Object.assign(new Demo(page), { errors, url: site.url }));
    site.close();
    expect(errors).toEqual([]);
  },
});
