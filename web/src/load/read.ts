// Reads the user's files, and finds what to show of one that fails.
import {
  type ControlOptions,
  type Graph,
  type GraphReport,
  Node2VecError,
  type ReaderOptions,
  readGraph,
} from "node2vec-wasm";
import type { Converted, XmlReply } from "./xml-worker.js";
import XmlWorker from "./xml-worker.js?worker&inline";

export interface Source {
  file: File;
  options: ReaderOptions;
}

export interface Dataset extends Source {
  graph: Graph;
  /** These two are for GraphML and GEXF only. */
  xml?: Converted["xml"];
  names?: Map<string, string>;
}

const headOf = (file: File) => file.slice(0, 1 << 16);

function convertXml({ file, options }: Source, signal: AbortSignal): Promise<Converted> {
  const worker = new XmlWorker();
  return new Promise<Converted>((resolve, reject) => {
    signal.addEventListener("abort", () => reject(signal.reason));
    worker.onerror = ({ message }) => reject(new Error(message));
    worker.onmessage = ({ data }: MessageEvent<XmlReply>) =>
      "json" in data ? resolve(data) : reject(new Node2VecError("INVALID_INPUT", data.message, data));
    worker.postMessage({ file, encoding: options.encoding });
  }).finally(() => worker.terminate());
}

export async function readDataset(
  { file, options }: Source,
  control: ControlOptions & { signal: AbortSignal },
): Promise<Dataset> {
  const isXml = /^\s*<(\?xml|!--|graphml[\s>]|gexf[\s>])/.test(await headOf(file).text());
  if (!isXml) return { file, options, graph: await readGraph(file, { ...options, ...control }) };
  const { json, ...extras } = await convertXml({ file, options }, control.signal);
  try {
    const graph = await readGraph(json, { ...options, encoding: undefined, format: "node-link", ...control });
    return { file, options, graph, ...extras };
  } catch (error) {
    if (!(error instanceof Node2VecError)) throw error;
    // A line of the JSON is no line of the user's file.
    throw new Node2VecError(error.code, error.message.replace(/^line \d+:? /i, ""));
  }
}

/** Whether a file holds vectors, as Download writes them. */
export async function holdsVectors(file: File): Promise<boolean> {
  if (/\.(safetensors|emb|vec|bin)(\.gz)?$/i.test(file.name)) return true;
  const [first = "", second = ""] = (await headOf(file).text()).split(/\r?\n/, 2);
  const dimensions = Number(/^\d+ (\d+)$/.exec(first)?.[1]);
  const isRow = second.includes(".") && second.trim().split(" ").length === dimensions + 1;
  return first.startsWith("id,v0,v1") || (isRow && dimensions > 2);
}

/** The columns and first rows of a table that could not be read, so that the user can choose among them. */
export async function glimpse({ file, options }: Source): Promise<GraphReport | undefined> {
  const rows = (await headOf(file).text()).split("\n", 40);
  const { delimiter, header, comment } = options;
  const plain = { delimiter, header, comment, columns: { source: 0, target: 1 }, weighted: false };
  const whole = rows.length > 1 ? rows.slice(0, -1) : rows;
  return readGraph(`${whole.join("\n")}\n`, plain).then(
    ({ report }) => report,
    () => undefined,
  );
}

/** The start of a line, counted from 1. Nothing for a file that is not plain text, such as a gzipped one. */
export async function lineOf(file: File, line: number, encoding?: string): Promise<string | undefined> {
  const reader = file.stream().pipeThrough(new TextDecoderStream(encoding)).getReader();
  let before = line - 1;
  let text = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    if (chunk.value.includes("\0")) break;
    const lines = chunk.value.split("\n");
    text += lines.slice(before).join("\n");
    before = Math.max(0, before - (lines.length - 1));
    if (text.length > 200) break;
  }
  await reader.cancel();
  return text.slice(0, 200).split(/[\r\n]/)[0] || undefined;
}
