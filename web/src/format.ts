// Numbers and errors as people read them.

export const whole = new Intl.NumberFormat("en").format;
export const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 2 })
  .format;

export const counted = (count: number, noun: string) => `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;

export function duration(seconds: number): string {
  if (seconds >= 90) return `${Math.round(seconds / 60)} min`;
  return `${seconds < 10 ? Math.max(seconds, 0.1).toFixed(1) : Math.round(seconds)} s`;
}

export const capitalized = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

/** Any measure, to six significant digits or to its last whole digit. */
export const figure = (value: number) =>
  Math.abs(value) >= 1e5
    ? whole(Math.round(value))
    : value.toLocaleString("en", { maximumSignificantDigits: 6 });
