import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

/** The checkout, where every command runs. */
export const root = fileURLToPath(new URL("..", import.meta.url));

export function fail(message: string): never {
  console.error(message);
  process.exit(1);
}

/** Runs a command to its end, and exits if it fails. Its output goes to standard error. */
export function run(command: string, args: string[], env: NodeJS.ProcessEnv = {}): void {
  const { status, error } = spawnSync(command, args, {
    cwd: root,
    stdio: ["ignore", 2, 2],
    env: { ...process.env, ...env },
  });
  if (status !== 0) fail(`${command} failed: ${error?.message ?? `exit status ${status}`}`);
}

/** Runs a command that a development dependency provides. */
export function runPackage(command: string, args: string[], env: NodeJS.ProcessEnv = {}): void {
  run(join(root, "node_modules/.bin", command), args, env);
}

/** The path of the first of these programs that is on PATH. */
export function which(...names: string[]): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}
