// Flags are the API's options in kebab case. Their names, values and help come from the same rules.
import { isDeepStrictEqual, parseArgs } from "node:util";
import type { ErrorCode } from "../errors.js";
import { nearMiss, type Rule, type Rules, rule, show } from "../options.js";
import { UsageError } from "./errors.js";

export const shortFlags: Record<string, string> = { output: "o", help: "h" };

export const flagOf = (name: string): string => `--${name.replace(/[A-Z]/g, "-$&").toLowerCase()}`;

export function fileName(help: string): Rule<string | undefined> {
  return rule({ flag: "string", help, expected: "a name", accepts: (value) => value !== "" });
}

/** A flag that may be given again, with another file. */
export function fileNames(help: string): Rule<string[] | undefined> {
  return rule({
    flag: (text) => [text],
    help,
    expected: "a name",
    accepts: (value) => Array.isArray(value) && !value.includes(""),
  });
}

/** `header` under the prefix `labels` is `labelsHeader`: the options of a command's second file. */
export function prefixedName(prefix: string, name: string): string {
  return prefix ? prefix + name.replace(/^./, (letter) => letter.toUpperCase()) : name;
}

export function prefixed(prefix: string, rules: Rules): Rules {
  return Object.fromEntries(Object.entries(rules).map(([name, each]) => [prefixedName(prefix, name), each]));
}

/** Rewrites the options that a message of the API names, as the flags that a user would type. */
export function spellFlags(message: string, rules: Rules, prefix = "", code?: ErrorCode): string {
  // In any other message, what is in double quotes is an id or a column, which may look like an option.
  const quotesOptions = code === "INVALID_OPTION" || code === "TOO_LARGE" || code === "DIVERGED";
  const mention = quotesOptions ? /(?:\b[Oo]ption )?["`](\w+)["`]/g : /`(\w+)`/g;
  return message.replace(mention, (whole, name) =>
    rules[name]?.flag ? flagOf(prefixedName(prefix, name)) : whole,
  );
}

function parseValue({ flag }: Rule<unknown>, value: string): unknown {
  if (typeof flag === "function") return flag(value);
  if (flag === "boolean") return /^(true|false)$/.test(value) ? value === "true" : value;
  return flag === "number" && value.trim() !== "" && !Number.isNaN(Number(value)) ? Number(value) : value;
}

function unknownFlag(given: string, names: string[]): UsageError {
  const meant = nearMiss(given.replace(/^-+(no-)?/, ""), names);
  const hint = meant ? `Did you mean ${flagOf(meant)}?` : "See --help for the flags.";
  return new UsageError(`Unknown flag ${given}. ${hint}`);
}

/** A flag's value once it is given again: lists add up, and no other value may change. */
function joined(name: string, { accepts }: Rule<unknown>, earlier: unknown, later: unknown): unknown {
  if (earlier === undefined || isDeepStrictEqual(earlier, later)) return later;
  const both = Array.isArray(earlier) && Array.isArray(later) ? [...earlier, ...later] : undefined;
  if (both && accepts(both)) return both;
  const hint =
    name === "output" ? "For a second format, run convert on the first file." : "It takes one value.";
  throw new UsageError(`${flagOf(name)} is given twice. ${hint}`);
}

/** The operands, and the checked value of each flag that is given. */
export function parseFlags(args: string[], rules: Rules) {
  const names = Object.keys(rules).filter((name) => rules[name]?.flag);
  const byFlag = new Map(names.map((name) => [flagOf(name).slice(2), name]));
  const options = Object.fromEntries(
    [...byFlag].map(([flag, name]) => {
      const type = rules[name]?.flag === "boolean" ? ("boolean" as const) : ("string" as const);
      return [flag, shortFlags[name] ? { type, short: shortFlags[name] } : { type }];
    }),
  );
  // A negative number is an id or a value, which parseArgs would take for short flags.
  const masked = args.map((arg) => (/^-\.?\d/.test(arg) ? "number" : arg));
  const { tokens } = parseArgs({ args: masked, options, strict: false, tokens: true });

  const operands: string[] = [];
  const values: Record<string, unknown> = {};
  let taken = -1;
  for (const token of tokens) {
    const arg = args[token.index] as string;
    if (token.kind === "positional" && token.index !== taken) operands.push(arg);
    if (token.kind !== "option") continue;
    const negated = byFlag.get(token.name.replace(/^no-/, ""));
    const name =
      byFlag.get(token.name) ?? (negated && rules[negated]?.flag === "boolean" ? negated : undefined);
    // "-output" is a slip for "--output", and not the file "utput".
    if (!name || /^-[a-z]{2}[a-z-]*$/.test(arg)) throw unknownFlag(arg.replace(/=.*/s, ""), names);
    const each = rules[name] as Rule<unknown>;
    const next = args[token.index + 1];
    // The API's messages say such things as "set --header to false", so that must work as written.
    const spelledOut = token.value === undefined && /^(true|false)$/.test(next ?? "");
    if (spelledOut) taken = token.index + 1;
    const value = spelledOut || token.inlineValue === false ? next : token.value;
    if (each.flag !== "boolean" && (value === undefined || (!token.inlineValue && value.startsWith("--")))) {
      throw new UsageError(`${flagOf(name)} needs a value.`);
    }
    const parsed = value === undefined ? true : parseValue(each, value);
    if (!each.accepts(parsed)) {
      const hint = name === "format" && rules.outputFormat ? " For the output, use --output-format." : "";
      throw new UsageError(`${flagOf(name)} must be ${each.expected}, not ${show(value)}.${hint}`);
    }
    values[name] = joined(name, each, values[name], byFlag.has(token.name) ? parsed : !parsed);
  }
  return { operands, values };
}
