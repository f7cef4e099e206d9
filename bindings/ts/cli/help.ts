import type { Rule } from "../options.js";
import { type Command, groupsOf } from "./command.js";
import { flagOf, shortFlags } from "./flags.js";

export const program = "node2vec-wasm";
const lineWidth = 80;
/** The columns at which the meanings of flags and of commands start. */
const flagIndent = 28;
const commandIndent = 18;

function wrap(text: string, indent = 0): string {
  const line = new RegExp(`\\S.{0,${lineWidth - indent - 1}}(?= |$)|\\S+`, "g");
  return (text.match(line) ?? []).join(`\n${" ".repeat(indent)}`);
}

function list(rows: [string, string][], indent: number): string {
  return rows
    .map(([term, meaning]) => {
      const lead = term.length + 4 > indent ? `  ${term}\n${" ".repeat(indent)}` : `  ${term}`.padEnd(indent);
      return lead + wrap(meaning, indent);
    })
    .join("\n");
}

function describe([name, { flag, help, fallback }]: [string, Rule<unknown>]): [string, string] {
  const short = shortFlags[name] ? `-${shortFlags[name]}, ` : "";
  const long =
    flag === "boolean" && fallback !== false ? flagOf(name).replace("--", "--[no-]") : flagOf(name);
  const value = flag === "boolean" ? "" : flag === "number" ? " N" : " VALUE";
  const silent = fallback === undefined || fallback === false;
  return [short + long + value, silent ? help : `${help} (default: ${fallback})`];
}

export const usage = (name: string, { operands }: Command) =>
  `${program} ${name} ${operands.join(" ")} [flags]`;

export function commandHelp(name: string, command: Command): string {
  const groups = Object.entries(groupsOf(command)).map(([heading, rules]) => {
    const flags = Object.entries(rules).filter(([, each]) => each.flag);
    return `${heading}:\n${list(flags.map(describe), flagIndent)}`;
  });
  const about = wrap(`${command.summary}. ${command.details}`);
  return [
    `Usage: ${usage(name, command)}`,
    about,
    `Example:\n  ${program} ${name} ${command.example}`,
    ...groups,
  ].join("\n\n");
}

export function programHelp(commands: Record<string, Command>): string {
  const rows = Object.entries(commands).map(([name, { summary }]): [string, string] => [name, summary]);
  return [
    `Usage: ${program} COMMAND [files] [flags]`,
    `Turns a graph into one vector per node. For a start:\n  ${program} embed edges.csv --output vectors.txt`,
    `Commands:\n${list(rows, commandIndent)}`,
    wrap(
      `Any input may be gzipped, and - is standard input. "${program} COMMAND --help" lists a command's flags, and "${program} --version" gives the version.`,
    ),
  ].join("\n\n");
}
