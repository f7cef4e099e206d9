/** A seeded source of numbers in [0, 1). */
export function randomSource(seed) {
  let state = seed;
  return () => {
    state = (state + 0x9e3779b9) | 0;
    let bits = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
    return ((bits ^ (bits >>> 15)) >>> 0) / 2 ** 32;
  };
}

/** A seeded source of whole numbers below a limit. */
export function randomBelow(seed) {
  const random = randomSource(seed);
  return (limit) => Math.floor(random() * limit);
}
