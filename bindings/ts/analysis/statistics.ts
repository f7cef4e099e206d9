/** @internal */
export function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

/** The sample standard deviation, or 0 of a single value. @internal */
export function spread(values: readonly number[]): number {
  const centre = mean(values);
  const squares = values.reduce((sum, value) => sum + (value - centre) ** 2, 0);
  return Math.sqrt(squares / Math.max(1, values.length - 1));
}

/**
 * The gap between two rows' means that noise alone exceeds one time in twenty: Fisher's least
 * significant difference. A column holds one run of every row, whose shared luck is taken out.
 * @internal
 */
export function noiseMargin(table: readonly (readonly number[])[]): number {
  const runs = table[0]?.length ?? 0;
  const freedom = (table.length - 1) * (runs - 1);
  if (freedom < 1) return 0;
  const centred = table.map((row) => row.map((score) => score - mean(row)));
  let squares = 0;
  for (let run = 0; run < runs; run++) {
    squares += spread(centred.map((row) => row[run] ?? 0)) ** 2 * (table.length - 1);
  }
  // The 97.5th percentile of Student's t, to within 1%.
  const t = 1.96 + 2.37 / freedom + 3.2 / freedom ** 2 + 5.18 / freedom ** 4;
  return t * Math.sqrt((2 * squares) / freedom / runs);
}
