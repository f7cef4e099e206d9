// What every consumer runs. It takes the package as an argument, since each imports it in its own way.

/** A ring lattice, large enough that training spreads over two threads. */
const edges = Array.from({ length: 3000 }, (_, edge) => {
  const node = edge % 600;
  return `${node} ${(node + 1 + Math.floor(edge / 600)) % 600}\n`;
}).join("");

/** Resolves to a digest of the vectors and the number of threads used, or to the error's fields. */
export async function train({ node2vec }) {
  try {
    const options = { seed: 7, threads: 2, dimensions: 32, walkLength: 20, numWalks: 4, epochs: 1, q: 2 };
    const { vectors, report } = await node2vec(edges, options);
    const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", vectors));
    return { digest: digest.join(), threads: report.threads };
  } catch ({ code, message }) {
    return { code, message };
  }
}

/** Resolves to each file's number of edges, or its error's code. `files` is base64 with commas between. */
function readAll({ readGraph }, files) {
  const read = (file) => readGraph(Uint8Array.from(atob(file), (letter) => letter.charCodeAt(0)));
  return Promise.all(
    files.split(",").map((file) =>
      read(file).then(
        ({ edgeCount }) => edgeCount,
        ({ code }) => code,
      ),
    ),
  );
}

/** Reads the files in the page's address if it has any, and otherwise trains. */
export function run(api) {
  const files = new URLSearchParams(location.search).get("files");
  return files ? readAll(api, files) : train(api);
}

/** Hands a page's outcome to the test. A navigation is the one request that no page's policy forbids. */
export function report(outcome) {
  const collector = new URLSearchParams(location.search).get("collector");
  location.replace(`${collector}?${new URLSearchParams({ outcome: JSON.stringify(outcome) })}`);
}
