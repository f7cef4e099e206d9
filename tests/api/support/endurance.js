// A long session's work, for Node and for a page. It imports no package, so that a page can load it as it is.
import { randomSource } from "./random.js";

const edges = Array.from({ length: 3000 }, (_, edge) => `${edge % 1000} ${(edge * edge + 1) % 997}\n`).join(
  "",
);
/** Each training takes about 4 MB of the engine's memory, so a leak soon shows. */
const options = { seed: 1, threads: 2, dimensions: 512, walkLength: 4, numWalks: 1, epochs: 1 };

const faults = [
  ["AMBIGUOUS_INPUT", "source,target,weight\na,b,1\nb,c,-1\n", {}],
  ["INVALID_INPUT", "source,target\n", {}],
  ["INVALID_OPTION", edges, { walk_length: 3 }],
  ["DIVERGED", edges, { learningRate: 1e6, walkLength: 20 }],
];

/** Returns `run(count, { cancelling })`, which trains that often and throws at any unexpected outcome. */
export function session({ node2vec }) {
  const random = randomSource(1);
  let first;

  async function succeed() {
    const { vectors } = await node2vec(edges, options);
    first ??= vectors;
    if (vectors.some((value, index) => value !== first[index])) throw new Error("The vectors changed.");
  }

  async function expectFailure(work, isExpected) {
    const error = await work.then(
      () => new Error("The training should have failed."),
      (reason) => reason,
    );
    if (!isExpected(error)) throw error;
  }

  function fail() {
    const [code, input, extra] = faults[Math.floor(random() * faults.length)];
    return expectFailure(node2vec(input, { ...options, ...extra }), (error) => error.code === code);
  }

  /** Aborts an endless training: at a random moment, or once it is under way. */
  function cancel() {
    const controller = new AbortController();
    const { signal } = controller;
    const onProgress = ({ phase }) => phase === "training" && controller.abort();
    if (random() < 0.5) setTimeout(() => controller.abort(), random() * 20);
    const endless = { ...options, epochs: 1_000_000, signal, onProgress };
    return expectFailure(node2vec(edges, endless), (error) => error === signal.reason);
  }

  return async (count, { cancelling }) => {
    for (let round = 0; round < count; round++) {
      const draw = random();
      await (draw < 0.2 ? fail() : draw < 0.4 && cancelling ? cancel() : succeed());
    }
    await succeed();
  };
}

/**
 * The stages after a warm-up. A cancellation discards the engine, and with it any leak inside,
 * so the last stage has none.
 */
export const warmUp = [30, { cancelling: true }];
export const stages = [
  [100, { cancelling: true }],
  [100, { cancelling: true }],
  [60, { cancelling: false }],
];

/** Stopped workers go, and give back their memory, in their own time. This is how long they are given. */
export const settlingMilliseconds = 30_000;
/** The engine's worker and its one other thread. */
export const workerCount = 2;
/**
 * Allows for the allocator's slack, and for the 64 MB of buffers that a worker drops before V8 collects
 * them. Leaking each job's memory, or each cancelled engine, takes twice this or more.
 */
export const slackMegabytes = 120;
