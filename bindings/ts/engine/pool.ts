// Lends engines to calls. Several can be out at once, so a quick query need not wait for a training.
//
// A reader holds its engine while it waits for input, and the caller's code may make that input with other
// calls, which need engines too. Two rules keep that from deadlocking: readers and other jobs have separate
// quotas, and a reader that finds none free shares an engine whose readers are all waiting for input.
//
// One more engine, the keeper, holds what must outlast idleness and other jobs. It serves one call at a time.
import { later } from "#platform";
import { Engine, type Session } from "./engine.js";

/** The most engines that readers may hold at once. Other jobs may hold as many again. */
const mostEngines = 3;
const quotas: Record<Borrower, number> = { reader: mostEngines, job: mostEngines, keeper: 1 };
/** An engine that is large, or not the only one, is stopped after this long without work. */
const idleMilliseconds = 3000;
const largeHeapBytes = 128 * 2 ** 20;
/** Longer than the wait for a chunk of a local file, so that a long queue of files is not opened at once. */
const stallMilliseconds = 50;

/** Only a reader may wait for the caller's code, or for another call, while it has an engine. */
export type Borrower = "reader" | "job" | "keeper";

export interface Loan {
  borrower: Borrower;
  engine: Engine;
  session: Session;
}

const idle: { engine: Engine; cancelRetirement: () => void }[] = [];
const lent: Record<Borrower, Set<Engine>> = { reader: new Set(), job: new Set(), keeper: new Set() };
const waiting: Record<Borrower, ((engine: Engine) => void)[]> = { reader: [], job: [], keeper: [] };
let keeper: Engine | undefined;
let watchingForStalls = false;

export function borrowEngine(borrower: Borrower): Promise<Loan> {
  return new Promise((resolve) => {
    waiting[borrower].push((engine) => resolve({ borrower, engine, session: engine.beginLease() }));
    serveWaiting(borrower);
  });
}

export function returnEngine(loan: Loan): void {
  if (loan.borrower === "keeper") loan.engine.interrupt().then(() => endLoan(loan));
  else endLoan(loan);
}

/** Whether the keeper has a state under this key. */
export const isKept = (key: number): boolean => keeper?.stopped === false && keeper.kept.has(key);

function endLoan({ borrower, engine, session }: Loan): void {
  engine.endLease(session);
  if (engine.leased) return;
  lent[borrower].delete(engine);
  if (engine === keeper && engine.kept.size === 0) keeper = undefined;
  if (engine !== keeper && !engine.stopped) keepIdle(engine);
  serveWaiting(borrower);
}

/** A large idle engine will not do, since its memory could then never be given back. */
function takeKeeper(): Engine {
  if (keeper?.stopped === false) return keeper;
  keeper = takeIdle(largeHeapBytes) ?? new Engine();
  return keeper;
}

function serveWaiting(borrower: Borrower): void {
  for (const engine of lent[borrower]) if (engine.stopped) lent[borrower].delete(engine);
  while (waiting[borrower].length > 0 && lent[borrower].size < quotas[borrower]) {
    const engine = borrower === "keeper" ? takeKeeper() : (takeIdle() ?? new Engine());
    lent[borrower].add(engine);
    waiting[borrower].shift()?.(engine);
  }
  if (waiting.reader.length > 0 && !watchingForStalls) {
    watchingForStalls = true;
    later(shareStalledEngines, stallMilliseconds);
  }
}

/** The newest readers go first, since a reader waits for calls that began after it did. */
function shareStalledEngines(): void {
  watchingForStalls = false;
  for (const engine of lent.reader) {
    if (engine.millisecondsAtRest >= stallMilliseconds) waiting.reader.pop()?.(engine);
  }
  serveWaiting("reader");
}

function keepIdle(engine: Engine): void {
  const entry = { engine, cancelRetirement: later(retire, idleMilliseconds) };
  idle.push(entry);
  function retire(): void {
    if (idle.length === 1 && engine.heapBytes < largeHeapBytes) return;
    idle.splice(idle.indexOf(entry), 1);
    engine.stop();
  }
}

/** The engine used last, which is the likeliest to hold the next call's inputs. */
function takeIdle(mostBytes = Number.POSITIVE_INFINITY): Engine | undefined {
  if ((idle.at(-1)?.engine.heapBytes ?? 0) >= mostBytes) return undefined;
  const entry = idle.pop();
  entry?.cancelRetirement();
  return entry?.engine.stopped ? takeIdle(mostBytes) : entry?.engine;
}
