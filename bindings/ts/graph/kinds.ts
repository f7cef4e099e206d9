// Which kind of node some bare ids stand for, in a graph whose ids begin with their kind.
import { Node2VecError } from "../errors.js";
import type { IdIndex } from "../ids.js";
import { show } from "../options.js";

/** What is known of whose ids they are: their kind, or else the names of their column and their file. @internal */
export interface Naming {
  kind?: string;
  column?: string;
  file?: string;
}

const mostKinds = 64;
/** A kind is ruled out if another has this many times as many of the ids. */
const clearlyMore = 4;

/** "userId", "user_id" and "users.csv" are all "user". @internal */
export const plainKind = (name = "") =>
  name
    .toLowerCase()
    .replace(/\.\w+$|[^\p{L}\d]/gu, "")
    .replace(/(?<=.)(id|s)$/, "");

/** `own` ids as `ids` spell them: as they are, or after a kind and a colon. It asks if several kinds fit. @internal */
export function spelledLike(
  own: IdIndex,
  { kind, column, file }: Naming,
  ids: readonly string[],
): readonly string[] {
  const after = (prefix: string) => (prefix ? own.ids.map((id) => prefix + id) : own.ids);
  if (kind !== undefined) return after(kind && `${kind}:`);
  if (ids.some((id) => own.find(id) !== undefined)) return own.ids;
  const known = new Map<string, number>();
  const found = new Map<string, string>();
  for (const id of ids) {
    const prefix = id.slice(0, id.indexOf(":") + 1);
    const isOwn = own.find(id.slice(prefix.length)) !== undefined;
    if (isOwn) found.set(id.slice(prefix.length), id);
    if (known.set(prefix, (known.get(prefix) ?? 0) + Number(isOwn)).size > mostKinds) return own.ids;
  }
  const fits = [...known].filter(([, count]) => count > 0).sort((a, b) => b[1] - a[1]);
  const namedLike = (name?: string) => fits.find(([prefix]) => plainKind(prefix) === plainKind(name));
  const named = namedLike(column) ?? namedLike(file);
  if (named) return after(named[0]);
  // One table may describe several kinds, if no id is of two.
  const [prefix = "", most = 0] = fits[0] ?? [];
  if (fits.reduce((sum, [, count]) => sum + count, 0) === found.size)
    return own.ids.map((id) => found.get(id) ?? prefix + id);
  const left = fits.filter(([, count]) => clearlyMore * count > most);
  if (left.length < 2) return after(prefix);
  const readings = left.map(([prefix, count]) => ({
    description: `Nodes of the kind ${show(prefix.slice(0, -1))}, which has ${count} of the ${own.ids.length} ids`,
    options: { kind: prefix.slice(0, -1) },
  }));
  throw new Node2VecError("AMBIGUOUS_INPUT", "The ids fit more than one kind of node.", { readings });
}
