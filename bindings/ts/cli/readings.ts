// The readings of an ambiguous file, as flags to paste.
import type { Reading } from "../errors.js";
import { changesIn } from "../graph/readings.js";
import { flagOf, prefixedName } from "./flags.js";

const delimiterNames: Record<string, string> = { "\t": "tab", " ": "space", ",": "comma", ";": "semicolon" };

/** A column's name comes from the file, and must stay text in the user's shell. */
const quoted = (text: string) =>
  /^[\w.,:/+][\w.,:/+-]*$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;

function asFlag(name: string, value: unknown, prefix: string): string {
  const flag = flagOf(prefixedName(prefix, name));
  if (typeof value === "boolean") return value ? flag : `--no-${flag.slice(2)}`;
  let text = name === "delimiter" ? (delimiterNames[value as string] ?? String(value)) : String(value);
  if (name === "columns") {
    const { source, target, weight, relation, time, node, label } = value as Record<string, unknown>;
    text = (
      (node ?? label) === undefined
        ? [source, [target].flat().join("+"), weight, relation, time]
        : [node, label]
    )
      .join(",")
      .replace(/,+$/, "");
  }
  return `${flag}${text.startsWith("-") ? "=" : " "}${quoted(text)}`;
}

/** The flags of a reading that were not `given` already. */
export const flagsOf = (reading: Reading, given: object, prefix: string): string =>
  changesIn(reading, { ...given, ids: reading.options.ids })
    .map(([name, value]) => asFlag(name, value, prefix))
    .join(" ");

/** The lines that follow the question, if there are any readings. */
export function listReadings(readings: readonly Reading[], given: object, prefix: string): string[] {
  const entries = readings.flatMap((reading, at) => [
    `(${at + 1}) ${reading.description}:`,
    `    ${flagsOf(reading, given, prefix)}`,
  ]);
  return entries.length > 0 ? ["Add the flags of one reading:", ...entries] : [];
}
