// Keeps the numbers of groups, and so their colours, when the groups change a little.

/** Gives each group that has no number the lowest one that is free, in order. */
export function withFreeNumbers(numbers: (number | undefined)[]): number[] {
  const taken = new Set(numbers);
  let next = 0;
  return numbers.map((number) => {
    if (number !== undefined) return number;
    while (taken.has(next)) next++;
    return next++;
  });
}

/**
 * Renumbers clusters, so that each takes the number of the earlier one with which it shares most nodes. The largest
 * overlaps go first. `earlierOf` gives a row's earlier cluster, and −1 stands for none in both.
 */
export function renumbered(
  assignments: Int32Array,
  count: number,
  earlierOf: (row: number) => number,
): Int32Array {
  const overlaps = new Map<number, { cluster: number; earlier: number; size: number }>();
  for (const [row, cluster] of assignments.entries()) {
    const earlier = earlierOf(row);
    if (cluster < 0 || earlier < 0) continue;
    const overlap = overlaps.get(earlier * count + cluster) ?? { cluster, earlier, size: 0 };
    overlaps.set(earlier * count + cluster, overlap);
    overlap.size++;
  }
  const kept = Array.from({ length: count }, (): number | undefined => undefined);
  const given = new Set<number>();
  for (const { cluster, earlier } of [...overlaps.values()].sort((a, b) => b.size - a.size)) {
    if (kept[cluster] !== undefined || given.has(earlier)) continue;
    kept[cluster] = earlier;
    given.add(earlier);
  }
  const numbers = withFreeNumbers(kept);
  return assignments.map((cluster) => numbers[cluster] ?? -1);
}
