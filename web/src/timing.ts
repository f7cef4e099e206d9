export const wait = (milliseconds: number) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** Visits each item, and lets the page draw and answer in between. */
export async function eachInTurns<Item>(
  items: readonly Item[],
  signal: AbortSignal,
  visit: (item: Item, index: number) => void,
): Promise<void> {
  let due = performance.now() + 20;
  for (const [index, item] of items.entries()) {
    visit(item, index);
    if (index % 32 !== 0 || performance.now() < due) continue;
    await wait(0);
    signal.throwIfAborted();
    due = performance.now() + 20;
  }
}
