// The one place where options are validated. Each call declares a table of rules beside its code,
// and the command line derives its flags and its help from the same tables.
import { invalidOption } from "./errors.js";

export interface Rule<Value> {
  /** How the command line spells a value. A rule without it has no flag. */
  readonly flag?: "number" | "string" | "boolean" | ((text: string) => unknown);
  /** One line for `--help`. */
  readonly help: string;
  /** Completes "must be …". */
  readonly expected: string;
  readonly accepts: (value: unknown) => boolean;
  /** Turns an accepted value into the one that the call uses. */
  readonly adapt?: (value: never) => unknown;
  readonly fallback: Value;
}

export type Rules = Readonly<Record<string, Rule<unknown>>>;
/** A rule for each option of a public options type, so that the two cannot drift apart. */
export type RulesFor<Options> = { readonly [Name in keyof Options]-?: Rule<Options[Name] | undefined> };
export type Parsed<Table extends Rules> = { -readonly [Name in keyof Table]: Table[Name]["fallback"] };

/** A rule whose option is undefined unless given. */
export function rule<Value>(parts: Omit<Rule<Value>, "fallback">): Rule<Value | undefined> {
  return { ...parts, fallback: undefined };
}

export function withDefault<Value>(fallback: NoInfer<Value>, base: Rule<Value | undefined>): Rule<Value> {
  return { ...base, fallback };
}

/** The same rule, for an option whose default is decided later. */
export function withoutDefault<Value>(base: Rule<Value>): Rule<Value | undefined> {
  return { ...base, fallback: undefined };
}

export function withoutDefaults<Table extends Rules>(
  rules: Table,
): { [Name in keyof Table]: Rule<Table[Name]["fallback"] | undefined> } {
  const entries = Object.entries(rules).map(([name, base]) => [name, withoutDefault(base)]);
  return Object.fromEntries(entries);
}

export function number(least: number, most: number, help: string): Rule<number | undefined> {
  const accepts = (value: unknown) => typeof value === "number" && value >= least && value <= most;
  return rule({ flag: "number", help, expected: `a number from ${least} to ${most}`, accepts });
}

export function integer(least: number, most: number, help: string): Rule<number | undefined> {
  const range = number(least, most, help);
  const accepts = (value: unknown) => Number.isInteger(value) && range.accepts(value);
  return { ...range, expected: `a whole number from ${least} to ${most}`, accepts };
}

export function share(help: string): Rule<number | undefined> {
  const accepts = (value: unknown) => typeof value === "number" && value > 0 && value < 1;
  return rule({ flag: "number", help, expected: "a number above 0 and below 1", accepts });
}

export function boolean(help: string): Rule<boolean | undefined> {
  const accepts = (value: unknown) => typeof value === "boolean";
  return rule({ flag: "boolean", help, expected: "true or false", accepts });
}

export function choice<const Value extends string | number>(
  values: readonly Value[],
  help: string,
): Rule<Value | undefined> {
  return rule({
    flag: (text) => values.find((value) => String(value) === text) ?? text,
    help: `${help}: ${values.join(", ")}`,
    expected: `one of ${values.map(show).join(", ")}`,
    accepts: (value) => values.includes(value as Value),
  });
}

export function callback<Value>(help: string): Rule<Value | undefined> {
  const accepts = (value: unknown) => typeof value === "function";
  return rule({ help, expected: "a function", accepts, adapt: rethrowing });
}

/** Calls never wait for a callback. So if an async one rejects, its next use throws the reason. */
function rethrowing(given: (...args: unknown[]) => unknown): typeof given {
  let failure: { reason: unknown } | undefined;
  return (...args) => {
    if (failure) throw failure.reason;
    const result = given(...args);
    Promise.resolve(result).catch((reason) => {
      failure ??= { reason };
    });
    return result;
  };
}

/** Checks every option against `rules`, and fills in the defaults. */
export function parseOptions<Table extends Rules>(given: unknown, rules: Table): Parsed<Table> {
  if (given !== undefined && (typeof given !== "object" || given === null || Array.isArray(given))) {
    throw invalidOption(`Options must be an object, not ${show(given)}.`);
  }
  const values = (given ?? {}) as Record<string, unknown>;
  for (const name of Object.keys(values)) {
    if (Object.hasOwn(rules, name)) continue;
    const meant = nearMiss(name, Object.keys(rules));
    const hint = meant ? `Did you mean "${meant}"?` : `The options are ${Object.keys(rules).join(", ")}.`;
    throw invalidOption(`Unknown option "${name}". ${hint}`);
  }
  const entries = Object.entries(rules).map(([name, { accepts, adapt, expected, fallback }]) => {
    const value = values[name];
    if (value === undefined) return [name, fallback];
    if (accepts(value)) return [name, adapt ? adapt(value as never) : value];
    throw invalidOption(`Option "${name}" must be ${expected}, not ${show(value)}.`);
  });
  return Object.fromEntries(entries);
}

/** Refuses those of these options that were given, since the call would not use them. `why` follows the name. */
export function refuseOptions(given: object | undefined, names: readonly string[], why: string): void {
  const name = names.find((each) => given && Reflect.get(given, each) !== undefined);
  if (name) throw invalidOption(`Option "${name}" ${why}.`);
}

export function defaultsOf<Table extends Rules>(rules: Table): Parsed<Table> {
  return parseOptions({}, rules);
}

/** The options that one table covers, out of those parsed with several. */
export function pick<Table extends Rules>(parsed: Parsed<NoInfer<Table>>, rules: Table): Parsed<Table> {
  return Object.fromEntries(Object.keys(rules).map((name) => [name, parsed[name]])) as Parsed<Table>;
}

/** A table without some of its rules. */
export function omit<Table extends Rules, Name extends keyof Table>(
  rules: Table,
  names: readonly Name[],
): Omit<Table, Name> {
  const kept = Object.entries(rules).filter(([name]) => !names.includes(name as Name));
  return Object.fromEntries(kept) as Omit<Table, Name>;
}

/** What Python's node2vec tools and gensim call our options, in lower case without separators. */
const foreignNames = new Map([
  ["vectorsize", "dimensions"],
  ["size", "dimensions"],
  ["dim", "dimensions"],
  ["embeddingdim", "dimensions"],
  ["windowsize", "window"],
  ["contextsize", "window"],
  ["numnegativesamples", "negative"],
  ["randomstate", "seed"],
  ["walkspernode", "numWalks"],
  ["workers", "threads"],
  ["iter", "epochs"],
  ["alpha", "learningRate"],
  ["sample", "subsample"],
  ["nsexponent", "negativeExponent"],
  ["topn", "top"],
]);

/** A name is close to another if at most one of this many letters must be edited. */
const lettersPerEdit = 3;

/** The known name that `name` most likely stands for, if any is close. */
export function nearMiss(name: string, known: readonly string[]): string | undefined {
  const plain = (text: string) => text.toLowerCase().replace(/[-_ ]/g, "");
  const wanted = plain(foreignNames.get(plain(name)) ?? name);
  const [best] = known
    .map((candidate) => ({ candidate, edits: editDistance(wanted, plain(candidate)) }))
    .sort((a, b) => a.edits - b.edits);
  return best && best.edits <= wanted.length / lettersPerEdit ? best.candidate : undefined;
}

function editDistance(a: string, b: string): number {
  let row = Array.from({ length: b.length + 1 }, (_, column) => column);
  for (const letter of a) {
    const above = row;
    let left = Number.POSITIVE_INFINITY;
    row = above.map((cost, column) => {
      const replaced = (above[column - 1] ?? cost + 1) + (letter === b[column - 1] ? 0 : 1);
      left = Math.min(cost + 1, left + 1, replaced);
      return left;
    });
  }
  return row.at(-1) ?? 0;
}

const mostLettersShown = 80;
const mostItemsShown = 6;

/** A short rendering of any value, for a message. */
export function show(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.slice(0, mostLettersShown));
  if (typeof value === "function") return "a function";
  if (Array.isArray(value))
    return `[${value.slice(0, mostItemsShown).map(show).join(", ")}${value.length > mostItemsShown ? ", …" : ""}]`;
  return typeof value === "object" && value !== null ? "an object" : String(value);
}
