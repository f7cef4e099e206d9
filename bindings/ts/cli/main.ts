#!/usr/bin/env node
import { readFileSync } from "node:fs";
import { messageOf, Node2VecError } from "../errors.js";
import { nearMiss, show } from "../options.js";
import { type Command, rulesOf } from "./command.js";
import { edgeVectors } from "./commands/edge-vectors.js";
import { classify, evaluateLinks, tune } from "./commands/evaluate.js";
import { cluster, project, similar, suggestLinks } from "./commands/explore.js";
import { convert, inspect } from "./commands/files.js";
import { align, embed, extend, update, word2vec } from "./commands/train.js";
import { walks } from "./commands/walks.js";
import { ReadError, UsageError } from "./errors.js";
import { parseFlags, spellFlags } from "./flags.js";
import { commandHelp, program, programHelp, usage } from "./help.js";
import { isPiped } from "./input.js";
import { Invocation } from "./invocation.js";
import { Output, removeUnfinishedFiles } from "./output.js";
import { clearProgress, say } from "./terminal.js";

const commands: Record<string, Command> = {
  embed,
  inspect,
  walks,
  word2vec,
  update,
  extend,
  align,
  convert,
  similar,
  "suggest-links": suggestLinks,
  cluster,
  project,
  "edge-vectors": edgeVectors,
  classify,
  "evaluate-links": evaluateLinks,
  tune,
};

const print = (text: string) => new Output("-", []).write([`${text}\n`]);

function findCommand(name: string): Command {
  if (Object.hasOwn(commands, name)) return commands[name] as Command;
  const meant = name === "node2vec" ? "embed" : nearMiss(name, Object.keys(commands));
  const hint = meant ? `Did you mean ${meant}?` : `Start with one such as embed, or see ${program} --help.`;
  throw new UsageError(`Unknown command ${show(name)}. ${hint}`);
}

function checkOperands(name: string, command: Command, operands: string[]): void {
  const wanted = command.operands;
  if (wanted.length === 1 && operands.length === 0 && isPiped()) operands.push("-");
  const missing = wanted[operands.length]?.replace("...", "");
  if (missing && !missing.startsWith("["))
    throw new UsageError(`${missing} is missing. Usage: ${usage(name, command)}`);
  const extra = operands[wanted.length];
  if (extra === undefined || wanted.at(-1)?.endsWith("...")) return;
  throw new UsageError(
    `${name} takes only ${wanted.join(" and ")}, and ${show(extra)} is one too many. A file to write goes after --output.`,
  );
}

async function main([name, ...args]: string[]): Promise<void> {
  if (name === "--version" || name === "-v") {
    return print(JSON.parse(readFileSync(new URL("../package.json", import.meta.url), "utf8")).version);
  }
  if (name === undefined || ["help", "--help", "-h"].includes(name)) {
    if (name === undefined) process.exitCode = 2;
    return print(args[0] ? commandHelp(args[0], findCommand(args[0])) : programHelp(commands));
  }
  const command = findCommand(name);
  const rules = rulesOf(command);
  const { operands, values } = parseFlags(args, rules);
  if (values.help) return print(commandHelp(name, command));
  checkOperands(name, command, operands);
  const invocation = new Invocation(operands, values);
  invocation.expect(...operands.filter((_, at) => command.operands[at]?.endsWith("...") === false));
  try {
    await command.run(invocation);
  } catch (error) {
    if (!(error instanceof Node2VecError)) throw error;
    const message = spellFlags(error.message, rules, "", error.code);
    throw error.code === "INVALID_OPTION" ? new UsageError(message) : new Error(message);
  }
}

function tidyUp(): void {
  clearProgress();
  removeUnfinishedFiles();
}

// With the listener gone, the same signal ends the process, and the shell sees why it ended.
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
  process.once(signal, () => {
    tidyUp();
    process.kill(process.pid, signal);
  });
}
// A closed standard error is no reason to lose the result.
process.stderr.on("error", () => {});

try {
  await main(process.argv.slice(2));
} catch (error) {
  // A reader such as `head` has all that it wants.
  if (((error as Error).cause as NodeJS.ErrnoException | undefined)?.code !== "EPIPE") {
    const lines = [`${program}: ${messageOf(error)}`, ...(error instanceof ReadError ? error.lines : [])];
    // A log gets one line for each error.
    for (const line of process.stderr.isTTY ? lines : [lines.join(" ")]) say(line);
    process.exitCode = error instanceof UsageError ? 2 : 1;
  }
} finally {
  tidyUp();
}
