// One whole journey in Firefox and WebKitGTK, from a host that sends no isolation headers and goes away as soon
// as the page has loaded. These browsers have no driver here, so the page is served with a script that uses it.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import sirv from "sirv";
import { root } from "../../scripts/process.ts";
import { Browser, browsers } from "../consumers/support/browsers.js";

const dist = join(root, "web/dist");
const page = readFileSync(join(dist, "index.html"), "utf8").replace(
  "</head>",
  '<script type="module" src="./user.js"></script></head>',
);
const extras = {
  "/": ["text/html", page],
  "/user.js": ["text/javascript", readFileSync(new URL("other-browsers-user.js", import.meta.url))],
};

async function vanishingHost() {
  const files = sirv(dist, { dev: true });
  const lastToLoad = new Set(["engine", "worker", "xml", "workbook", "parquet"]);
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url, "http://host");
    response.setHeader("Connection", "close");
    response.on("close", () => {
      for (const name of lastToLoad) if (pathname.startsWith(`/assets/${name}-`)) lastToLoad.delete(name);
      if (lastToLoad.size === 0) server.close();
    });
    const [type, content] = extras[pathname] ?? [];
    if (type) response.writeHead(200, { "Content-Type": type }).end(content);
    else files(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server;
}

for (const kind of browsers.filter(({ name }) => name === "Firefox" || name === "WebKitGTK")) {
  test(`the demo's journey works offline in ${kind.name}`, async () => {
    expect(kind.path, `${kind.name} is not installed`).toBeTruthy();
    const [host, browser] = [await vanishingHost(), new Browser(kind)];
    try {
      const { drawing, ...outcome } = await browser.visit(`http://127.0.0.1:${host.address().port}/`);
      console.log(`${kind.name}: ${drawing}`);
      expect(outcome).toEqual({
        errors: [],
        legend: ["team a (8)", "team b (8)", "team c (8)"],
        similar: "bbbbbb",
        tableRows: 25,
        reopensWhole: true,
        picture: "image/png",
      });
      expect(host.listening).toBe(false);
    } finally {
      host.close();
      await browser.close();
    }
  });
}
