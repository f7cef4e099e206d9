// Lends engines to calls. Several can be out at once, so a quick query need not wait for a training.
import { later } from "#platform";
import { Engine } from "./engine.js";

const mostEngines = 3;
/** An engine that is large, or not the only one, is stopped after this long without work. */
const idleMilliseconds = 3000;
const largeHeapBytes = 128 * 2 ** 20;

const idle: { engine: Engine; keep: () => void }[] = [];
const waiting: (() => void)[] = [];
let lent = 0;

export async function borrowEngine(): Promise<Engine> {
  if (lent < mostEngines) lent++;
  else await new Promise<void>((resolve) => waiting.push(resolve));
  const engine = takeIdle() ?? new Engine();
  engine.beginLease();
  return engine;
}

export function returnEngine(engine: Engine): void {
  engine.endLease();
  if (!engine.stopped) {
    const entry = { engine, keep: later(retire, idleMilliseconds) };
    idle.push(entry);
    function retire(): void {
      if (idle.length === 1 && engine.heapBytes < largeHeapBytes) return;
      idle.splice(idle.indexOf(entry), 1);
      engine.stop();
    }
  }
  const next = waiting.shift();
  if (next) next();
  else lent--;
}

/** The engine used last, which is the likeliest to hold the next call's inputs. */
function takeIdle(): Engine | undefined {
  const entry = idle.pop();
  entry?.keep();
  return entry?.engine.stopped ? takeIdle() : entry?.engine;
}
