import { type Kinds, unknownKind } from "../engine/jobs/rows.js";
import type { IdIndex } from "../ids.js";

/** The kinds of `ids`, each from the first graph or embedding that knows it. @internal */
export function kindsOf(
  ids: readonly string[],
  ...sources: { index: IdIndex; rows: { kinds?: Kinds } }[]
): Kinds | undefined {
  const names = [...new Set(sources.flatMap(({ rows }) => rows.kinds?.names ?? []))];
  if (names.length === 0) return undefined;
  const places = new Map(names.map((name, place) => [name, place]));
  const codes = Uint16Array.from(ids, (id) => {
    for (const { index, rows } of sources) {
      const name = rows.kinds?.names[rows.kinds.codes[index.find(id) ?? -1] ?? -1];
      if (name !== undefined) return places.get(name) as number;
    }
    return unknownKind;
  });
  return { names, codes };
}
