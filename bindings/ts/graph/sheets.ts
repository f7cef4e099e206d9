// Which sheet of a workbook to read.
import { invalidOption, Node2VecError, type Reading } from "../errors.js";
import { show } from "../options.js";
import type { TextSource } from "./containers.js";

const mostTried = 8;

/** What Gephi, NodeXL, Kumu and people call the sheets of a graph. @internal */
export const sheetNames = {
  edges: /(?<![a-z])(edge|link|connection|relation(ship)?|tie)s?(list)?(?![a-z])/i,
  nodes: /(?<![a-z])(node|vertex|vertice|element|attribute|label)s?(list)?(?![a-z])/i,
};

/** The one source whose sheet has such a name. "Edges" goes before "Group Edges". @internal */
export function sheetNamed(sources: TextSource[], pattern: RegExp): TextSource | undefined {
  const named = sources.filter(({ sheet }) => pattern.test(sheet?.replace(/([a-z])([A-Z])/g, "$1 $2") ?? ""));
  const exact = named.filter(({ sheet }) => sheet?.replace(pattern, "").trim() === "");
  return [exact, named].find(({ length }) => length === 1)?.[0];
}

/**
 * Reads the sheet that the caller chose, else the only one, else the one named like `usual`, else the only one
 * that can be read. Failing that it asks.
 * @internal
 */
export async function readChosenSheet<Result>(
  sources: TextSource[],
  { sheet, usual }: { sheet: string | undefined; usual: RegExp },
  read: (source: TextSource) => Promise<Result>,
): Promise<Result> {
  const first = sources[0] as TextSource;
  if (first.sheet !== undefined && sheet !== undefined) {
    const chosen = sources.find((source) => source.sheet?.toLowerCase() === sheet.toLowerCase());
    if (chosen) return read(chosen);
    throw invalidOption(
      `\`sheet\` asks for ${show(sheet)}, but the sheets with data are ${show(sources.map((source) => source.sheet))}.`,
    );
  }
  const evident = sources.length === 1 ? first : sheetNamed(sources, usual);
  if (evident) return read(evident);

  const results: Result[] = [];
  const readings: Reading[] = [];
  const faults: Node2VecError[] = [];
  for (const source of sources.slice(0, mostTried)) {
    const description = `The sheet ${show(source.sheet)}`;
    try {
      results.push(await read(source));
      readings.push({ description, options: { sheet: source.sheet } });
    } catch (error) {
      if (!(error instanceof Node2VecError) || !/_INPUT|_OPTION/.test(error.code)) throw error;
      faults.push(error);
      for (const { options, ...answer } of error.readings.slice(0, 2)) {
        readings.push({
          description: `${description}. ${answer.description}`,
          options: { ...options, sheet: source.sheet },
        });
      }
    }
  }
  if (readings.length === 0) throw faults[0];
  if (results.length === 1 && readings.length === 1 && sources.length <= mostTried)
    return results[0] as Result;
  throw new Node2VecError("AMBIGUOUS_INPUT", `The workbook has ${sources.length} sheets with data.`, {
    readings,
  });
}
