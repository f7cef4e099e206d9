// The line at fault in a file that could not be read.

/** It is shown up to this many characters. */
const longestLine = 200;

/** The start of a line, counted from 1. Nothing for a file that is not text, or is damaged before that line. */
export async function lineOf(file: Blob, line: number, encoding = "utf-8"): Promise<string | undefined> {
  const isGzip = new Uint8Array(await file.slice(0, 2).arrayBuffer()).join() === "31,139";
  const bytes = isGzip ? file.stream().pipeThrough(new DecompressionStream("gzip")) : file.stream();
  const reader = bytes.pipeThrough(new TextDecoderStream(encoding)).getReader();
  let [before, text] = [line - 1, ""];
  while (text.length <= longestLine) {
    const { value: piece } = await reader.read().catch(() => ({ value: undefined }));
    if (piece === undefined || piece.includes("\0")) break;
    const lines = piece.split("\n");
    text += lines.slice(before).join("\n");
    before = Math.max(0, before - (lines.length - 1));
  }
  reader.cancel().catch(() => {});
  return text.slice(0, longestLine).split(/[\r\n]/)[0] || undefined;
}
