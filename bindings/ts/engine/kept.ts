// State in the engine that is costly to make, and so lasts as long as the object that it belongs to.
import type { ControlOptions } from "../control.js";
import { Node2VecError } from "../errors.js";
import { type Lease, withEngine } from "./lease.js";
import { isKept } from "./pool.js";

const keys = new WeakMap<object, number>();
let lastKey = 0;

async function forget(lease: Lease, key: number): Promise<void> {
  if (lease.kept.delete(key)) await lease.call("forget", { key });
}

const owners = new FinalizationRegistry((key: number) => {
  // Nobody waits for this, and an engine that fails has forgotten everything.
  if (isKept(key)) withEngine({ threads: 1 }, (lease) => forget(lease, key), "keeper").catch(() => {});
});

function keyOf(owner: object): number {
  if (!keys.has(owner)) {
    keys.set(owner, ++lastKey);
    owners.register(owner, lastKey);
  }
  return keys.get(owner) as number;
}

type Step<Result> = (lease: Lease, key: number | undefined) => Promise<Result>;

/**
 * Runs `use` on an engine that has the state of `owner`, which `make` puts there if it is missing. Without an
 * owner, the state serves this call alone.
 */
export function withKeptState<Result>(
  owner: object | undefined,
  control: ControlOptions,
  make: Step<unknown>,
  use: Step<Result>,
): Promise<Result> {
  if (!owner) return withEngine(control, (lease) => make(lease, undefined).then(() => use(lease, undefined)));
  const key = keyOf(owner);
  async function makeWithRoom(lease: Lease): Promise<void> {
    try {
      await make(lease, key);
    } catch (error) {
      if (!(error instanceof Node2VecError && error.code === "TOO_LARGE" && lease.kept.size > 0)) throw error;
      // The other states are made again when they are next needed.
      for (const other of [...lease.kept]) await forget(lease, other);
      await make(lease, key);
    }
    lease.kept.add(key);
  }
  return withEngine(
    control,
    async (lease) => {
      if (!lease.kept.has(key)) await makeWithRoom(lease);
      return use(lease, key);
    },
    "keeper",
  );
}
