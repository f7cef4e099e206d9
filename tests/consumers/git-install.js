// Compiles the whole engine, which takes minutes, so `npm test` leaves it to `scripts/test.ts git`.
import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { root } from "../../scripts/process.ts";
import { install, outcomeOf, trained } from "./support/project.js";

test("an install from a git URL builds the last commit, which then trains", async () => {
  const project = await install(`git+${pathToFileURL(root)}`, { timeout: 30 * 60_000 });
  assert.deepEqual(await outcomeOf(project, ["node.js"]), trained);
});
