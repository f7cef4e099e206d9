// Drives any browser without a driver. A page ends by navigating to a collector with its outcome, and
// the collector holds that request until it can redirect it to the next page.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { chromiumOptions } from "../../../scripts/chromium.ts";
import { which } from "../../../scripts/process.ts";
import { temporaryFolder } from "./project.js";

const pageMilliseconds = 90_000;

/** WebKitGTK's own browser, which Debian keeps off PATH. It needs a display. */
function findMiniBrowser() {
  if (!which("xvfb-run")) return undefined;
  return readdirSync("/usr/lib")
    .flatMap((name) => ["4.1", "4.0"].map((api) => `/usr/lib/${name}/webkit2gtk-${api}/MiniBrowser`))
    .find(existsSync);
}

const webKit = (sharesMemory) => (path) => [
  "env",
  `JSC_useSharedArrayBuffer=${sharesMemory}`,
  "xvfb-run",
  "--auto-servernum",
  path,
];

/** Each `command` starts a browser with an empty profile, kept from contacting its maker. */
export const browsers = [
  {
    name: "Chromium",
    path: chromiumOptions.executablePath,
    command: (path, profile) => [
      path,
      "--headless",
      "--disable-gpu",
      "--no-first-run",
      "--disable-background-networking",
      "--disable-component-update",
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
      "--remote-debugging-port=0",
      `--user-data-dir=${profile}`,
      ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
    ],
  },
  {
    name: "Firefox",
    path: which("firefox-esr", "firefox"),
    command(path, profile) {
      writeFileSync(join(profile, "user.js"), 'user_pref("network.dns.disabled", true);\n');
      return [path, "--headless", "--no-remote", "--profile", profile];
    },
  },
  { name: "WebKitGTK", path: findMiniBrowser(), command: webKit(false), threads: 1 },
  // Safari gives isolated pages shared memory. WebKitGTK does so only when told to.
  { name: "WebKitGTK with shared memory", path: findMiniBrowser(), command: webKit(true) },
];

export const [chromium] = browsers;

/** The reason to skip a browser's tests, if any. CI skips none. */
export const skipWithout = ({ name, path }) => !path && !process.env.CI && `${name} is not installed`;

/** Resolves to what one page reports, in a browser of its own. */
export async function visitOnce(kind, url, query) {
  const browser = new Browser(kind);
  try {
    return await browser.visit(url, query);
  } finally {
    await browser.close();
  }
}

export class Browser {
  #kind;
  #collector = createServer();
  #process;
  #held;

  constructor(kind) {
    this.#kind = kind;
  }

  /** Resolves to what the page at `url` reports. */
  async visit(url, query = {}) {
    if (!this.#collector.listening) await once(this.#collector.listen(0, "127.0.0.1"), "listening");
    const collector = `http://127.0.0.1:${this.#collector.address().port}/`;
    const page = `${url}?${new URLSearchParams({ collector, ...query })}`;
    if (this.#held) this.#held.writeHead(302, { Location: page }).end();
    else this.#launch(page);
    try {
      const signal = AbortSignal.timeout(pageMilliseconds);
      const [request, response] = await once(this.#collector, "request", { signal });
      this.#held = response;
      return JSON.parse(new URL(request.url, collector).searchParams.get("outcome"));
    } catch (cause) {
      await this.close();
      throw new Error(`${url} reported nothing`, { cause });
    }
  }

  async close() {
    const running = this.#process;
    this.#process = this.#held = undefined;
    if (running?.exitCode === null && running.signalCode === null) {
      process.kill(-running.pid);
      await once(running, "exit");
    }
    this.#collector.close().closeAllConnections();
  }

  #launch(page) {
    assert.ok(this.#kind.path, `${this.#kind.name} is not installed`);
    const home = temporaryFolder();
    const [command, ...args] = this.#kind.command(this.#kind.path, home);
    // A process group of its own lets `close` end the browser's children too.
    this.#process = spawn(command, [...args, page], {
      detached: true,
      stdio: "ignore",
      env: { ...process.env, HOME: home },
    });
  }
}
