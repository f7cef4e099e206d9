import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import sirv from "sirv";

/** The headers that make a page cross-origin isolated, which gives it threads. */
export const isolationHeaders = {
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Embedder-Policy": "require-corp",
};

export interface Site {
  /** Without a trailing slash. */
  url: string;
  close(): void;
}

/** Serves a folder on a free local port, for tests and benchmarks. `/blank.html` is an empty page. */
export async function serve(folder: string, headers: Record<string, string> = {}): Promise<Site> {
  const files = sirv(folder, { dev: true });
  const server = createServer((request, response) => {
    for (const [name, value] of Object.entries(headers)) response.setHeader(name, value);
    if (request.url !== "/blank.html") return files(request, response);
    response.setHeader("Content-Type", "text/html").end("<!doctype html><title>Blank</title>");
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: () => server.close().closeAllConnections(),
  };
}
