// The one way in for every file. A file that fails or is in doubt changes nothing, and holds up the rest.
import { batch, signal } from "@preact/signals";
import { type Graph, Node2VecError } from "node2vec-wasm";
import { messageOf } from "../format.js";
import { contentsOf, type Head, headOf, inOpeningOrder, type Kind, oneWayFiles } from "../load/contents.js";
import { makeFile, readDataset } from "../load/graph.js";
import { lineOf } from "../load/line.js";
import type { Sample } from "../load/samples.js";
import { wait } from "../timing.js";
import { type Attempt, open } from "./openers.js";
import { form } from "./settings.js";
import { change, dataset, nodeIds, redo, redoable, undo, undoable, view, work } from "./store.js";
import { type Control, Derived, Task } from "./task.js";
import { training, updateVectors } from "./training.js";

export type Fault = Attempt & {
  message: string;
  line?: number;
  /** The start of that line. */
  text?: string;
  head?: Head;
  /** The ways in which an ambiguous file can be read. */
  readings: Node2VecError["readings"];
};

/** A file that could be a graph or a table of nodes. */
export interface Doubt {
  kind: "doubt";
  file: File;
  head?: Head;
}

/** `waiting` came with the file, and are opened once it is settled. */
export const problem = signal<(Fault | Doubt) & { waiting: File[] }>();
export const reading = new Task(() => work.value);
const latest = signal<Attempt>();

/** The options of a reading that is under way, so that a second correction adds to the first. */
export const pendingOptions = (file: File) =>
  reading.running.value && latest.value?.file === file ? latest.value.options : undefined;

export function dismissProblem(): void {
  problem.value = undefined;
}

async function faultOf(attempt: Attempt, error: unknown, control: Control): Promise<Fault> {
  const { file, kind, options = {} } = attempt;
  const { line, readings = [], question = messageOf(error) } = error instanceof Node2VecError ? error : {};
  const head = kind === "graph" || kind === "table" ? await headOf(file, options, control) : undefined;
  const text = line ? await lineOf(file, line, options.encoding) : undefined;
  return { ...attempt, message: question, line, text, head, readings };
}

/** `hasGraph` says that a graph came in the same drop, which a second one must not replace unasked. */
async function attemptFor(
  file: File,
  hasGraph: boolean,
  control: Control,
): Promise<{ kind: Kind; file: File } | Fault | Doubt> {
  const hasNodes = nodeIds.value.length > 0;
  const graph = hasNodes ? (dataset.value?.graph ?? nodeIds.value) : undefined;
  const { kinds, head } = await contentsOf(file, { graph, ...control });
  const [kind = "graph"] = kinds;
  if (kind === "npz" || kind === "projector") {
    const message = `${oneWayFiles[kind]} Open the saved work, or vectors saved as safetensors, word2vec or CSV.`;
    return { kind: "vectors", file, message, readings: [] };
  }
  const isOpen = hasNodes && kinds.includes("graph") && (hasGraph || kinds.includes("table"));
  if (isOpen) return { kind: "doubt", file, head };
  // Beside a graph, columns of fractions are its features unless they say that they are vectors.
  return { kind: dataset.value && kinds.includes("table") ? "table" : kind, file };
}

async function openInTurn(items: (File | Attempt)[], control: Control): Promise<void> {
  let hasGraph = false;
  for (const [at, item] of items.entries()) {
    const hold = (held: Fault | Doubt) => {
      control.signal.throwIfAborted();
      problem.value = { ...held, waiting: items.slice(at + 1).filter((later) => later instanceof File) };
    };
    const found = item instanceof File ? await attemptFor(item, hasGraph, control) : item;
    if (found.kind === "doubt" || "message" in found) return hold(found as Fault | Doubt);
    const attempt = found as Attempt;
    latest.value = attempt;
    const opened = await open(attempt, control).catch((error) => faultOf(attempt, error, control));
    if ("message" in opened) return hold(opened);
    // Showing the file is a task of its own, after that of reading it.
    await wait(0);
    control.signal.throwIfAborted();
    hasGraph ||= attempt.kind === "graph";
    const isCorrection = [dataset.value?.file, work.value.table?.file].includes(attempt.file);
    batch(() => {
      dismissProblem();
      change(`${isCorrection ? "rereading" : "opening"} ${attempt.file.name}`, opened.changes, at > 0);
      form.value = opened.form ?? form.value;
      view.value = opened.show ?? view.value;
    });
    if (opened.isNewer) updateVectors();
  }
}

export function openFiles(files: File[]): Promise<void> {
  // A table that came before any graph has been waiting for one.
  const early = problem.value?.kind === "table" && nodeIds.value.length === 0 ? [problem.value.file] : [];
  return reading.run("reading", async (control) =>
    openInTurn([...(await inOpeningOrder(files, control)), ...early], control),
  );
}

/** Opens a file as the user says. If it had held up others, they follow. */
export function openAs(attempt: Attempt): Promise<void> {
  const waiting = problem.value?.file === attempt.file ? problem.value.waiting : [];
  latest.value = attempt;
  return reading.run("reading", (control) => openInTurn([attempt, ...waiting], control));
}

export const openText = (text: string) => openAs({ kind: "graph", file: makeFile("pasted.txt", text) });

export function openSample(sample: Sample): Promise<void> {
  const { edges, labels } = sample.make();
  const attempts: Attempt[] = [{ kind: "graph", file: edges, options: {} }];
  if (labels) attempts.push({ kind: "table", file: labels });
  return reading.run("reading", (control) => openInTurn(attempts, control));
}

/** The graph that each reading of an ambiguous file gives, to choose by. */
export const readingPreviews = new Derived<(Graph | undefined)[]>("trying each reading", () => {
  const fault = problem.value;
  if (fault?.kind !== "graph" || fault.readings.length === 0) return undefined;
  return async (control) => {
    const graphs = [];
    for (const { options } of fault.readings) {
      graphs.push((await readDataset(fault.file, options, control).catch(() => undefined))?.graph);
    }
    return graphs;
  };
});

/** Steps through the history. Work that is under way would land on the wrong step, so it stops. */
export function travel(direction: "undo" | "redo"): void {
  if (!(direction === "undo" ? undoable : redoable).value) return;
  batch(() => {
    reading.cancel();
    training.cancel();
    dismissProblem();
    (direction === "undo" ? undo : redo)();
  });
}
