// Ways to leave the page's thread free.

/** The page gets a turn after so many milliseconds of work. The clock is read once for so many items. */
const turnMilliseconds = 20;
const itemsPerReading = 32;

export const wait = (milliseconds: number) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** Visits each item, and lets the page draw and answer in between. */
export async function eachInTurns<Item>(
  items: readonly Item[],
  signal: AbortSignal,
  visit: (item: Item, index: number) => void,
): Promise<void> {
  let due = performance.now() + turnMilliseconds;
  for (const [index, item] of items.entries()) {
    visit(item, index);
    if (index % itemsPerReading !== 0 || performance.now() < due) continue;
    await wait(0);
    signal.throwIfAborted();
    due = performance.now() + turnMilliseconds;
  }
}
