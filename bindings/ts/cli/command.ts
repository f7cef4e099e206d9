import { controlRules } from "../control.js";
import { boolean, omit, type Rules, withDefault } from "../options.js";
import type { Invocation } from "./invocation.js";

export interface Command {
  /** One line, without a full stop. */
  summary: string;
  details: string;
  /** The files that it takes, by the names that its help uses. The last may end in "...". */
  operands: string[];
  /** What follows the command's name in a typical call. */
  example: string;
  /** Its flags, under the headings of its help. */
  groups: Record<string, Rules>;
  run(invocation: Invocation): Promise<void>;
}

export const toggle = (help: string) => withDefault(false, boolean(help));

const generalRules = {
  threads: controlRules.threads,
  quiet: toggle("no progress bar and no notes; warnings still show"),
  help: toggle("show this help"),
};

/** A flag that several groups have is listed in the first, and `--threads` with the general ones. */
export function groupsOf({ groups }: Command): Record<string, Rules> {
  const listed = new Set(Object.keys(generalRules));
  const own = Object.entries(groups).map(([heading, rules]) => {
    const unlisted = omit(rules, [...listed]);
    for (const name of Object.keys(rules)) listed.add(name);
    return [heading, unlisted];
  });
  return { ...Object.fromEntries(own), General: generalRules };
}

export const rulesOf = (command: Command): Rules => Object.assign({}, ...Object.values(groupsOf(command)));
