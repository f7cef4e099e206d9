// What every consumer runs. It takes the package as an argument, since each imports it in its own way.

/** A ring lattice, large enough that training spreads over two threads. */
const edges = Array.from({ length: 3000 }, (_, edge) => {
  const node = edge % 600;
  return `${node} ${(node + 1 + Math.floor(edge / 600)) % 600}\n`;
}).join("");

/** The FNV-1a hash of an array's bytes. Not every host has `crypto.subtle`. */
const digestOf = ({ buffer, byteOffset, byteLength }) =>
  new Uint8Array(buffer, byteOffset, byteLength)
    .reduce((hash, byte) => Math.imul(hash ^ byte, 0x01000193), 0x811c9dc5)
    .toString(16);

/** Resolves to a digest of the vectors and the number of threads used, or to the error's fields. */
export async function train({ node2vec }) {
  try {
    const options = { seed: 7, threads: 2, dimensions: 32, walkLength: 20, numWalks: 4, epochs: 1, q: 2 };
    const { vectors, report } = await node2vec(edges, options);
    return { digest: digestOf(vectors), threads: report.threads };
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

/** Trains, and uses every part of the package that loads late: the readers of `files`, and the zip writer. */
export async function tour(api, files) {
  const embedding = await api.loadEmbedding({ ids: ["a"], vectors: [[1, 2]] });
  const { size } = await embedding.export("npz");
  return { ...(await train(api)), edgeCounts: await readAll(api, files), npzBytes: size };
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
