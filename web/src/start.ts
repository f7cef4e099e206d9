// Everything that touches the network. It is all over before the page shows.

import { configure } from "node2vec-wasm";
import wasmAsset from "node2vec-wasm/engine.wasm?url";
import parquetAsset from "node2vec-wasm/parquet.js?url";
import workbookAsset from "node2vec-wasm/workbook.js?url";
import workerAsset from "node2vec-wasm/worker.js?url";
import xmlAsset from "node2vec-wasm/xml.js?url";
import { wait } from "./timing.js";

/** A service worker that takes longer to start is given up on. */
const serviceWorkerMilliseconds = 3000;

/** On a host that sends no isolation headers, a service worker adds them, which takes one reload. */
export async function isolate(): Promise<void> {
  const mark = "reloaded for threads";
  try {
    const reloaded = sessionStorage.getItem(mark);
    sessionStorage.removeItem(mark);
    if (crossOriginIsolated || reloaded) return;
    const { serviceWorker } = navigator;
    const ready = serviceWorker.register("./coi-serviceworker.js").then(() => serviceWorker.ready);
    if (!(await Promise.race([ready, wait(serviceWorkerMilliseconds)]))) return;
    sessionStorage.setItem(mark, "yes");
    location.reload();
    await new Promise(() => {});
  } catch {
    // Without service workers or storage, as on plain HTTP, the engine runs on one thread.
  }
}

async function localCopy(url: string, type: string): Promise<string> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} gave status ${response.status}`);
  return URL.createObjectURL(new Blob([await response.arrayBuffer()], { type }));
}

/** Keeps the engine and the readers in memory, and then has the browser refuse every connection, to this host too. */
export async function loadEngine(): Promise<void> {
  const [wasmUrl, workerUrl, xmlUrl, workbookUrl, parquetUrl] = await Promise.all([
    localCopy(wasmAsset, "application/wasm"),
    ...[workerAsset, xmlAsset, workbookAsset, parquetAsset].map((script) =>
      localCopy(script, "text/javascript"),
    ),
  ]);
  configure({ wasmUrl, workerUrl, xmlUrl, workbookUrl, parquetUrl });
  const policy = document.createElement("meta");
  policy.httpEquiv = "Content-Security-Policy";
  policy.content =
    "default-src 'none'; script-src 'unsafe-eval' blob:; worker-src blob:; connect-src blob:; img-src data:";
  document.head.append(policy);
}
