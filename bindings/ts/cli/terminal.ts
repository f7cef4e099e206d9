// Everything that the command says beside its results. It all goes to standard error.
import type { Progress } from "../control.js";

const namedEscapes: Record<string, string> = { "\n": "\\n", "\r": "\\r", "\t": "\\t" };

/** Spells out the characters that a terminal would act on, or that would reorder its text. */
export function printable(text: string, kept = ""): string {
  return text.replace(/[\p{Control}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu, (letter) => {
    if (kept.includes(letter)) return letter;
    return namedEscapes[letter] ?? `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`;
  });
}

/** "1 node", "2,405 nodes". `toLocaleString` would spend longer loading its data than a small run takes. */
export function counted(count: number, noun: string): string {
  return `${String(count).replace(/\B(?=(\d{3})+$)/g, ",")} ${noun}${count === 1 ? "" : "s"}`;
}

export function duration(seconds: number): string {
  if (seconds < 90) return `${seconds.toFixed(seconds < 10 ? 1 : 0)} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

const eraseLine = "\r\x1b[K";
const drawMilliseconds = 80;
/** In columns: the bar takes what the figures around it leave, within these bounds. */
const figuresWidth = 50;
const narrowestBar = 5;
const widestBar = 40;
let drawn: { phase: string; time: number } | undefined;

export function clearProgress(): void {
  if (drawn) process.stderr.write(eraseLine);
  drawn = undefined;
}

/** One line, whatever `message` holds. */
export function say(message: string): void {
  clearProgress();
  process.stderr.write(`${printable(message)}\n`);
}

function drawProgress({ phase, fraction, loss, secondsLeft }: Progress): void {
  const time = performance.now();
  if (drawn?.phase === phase && time - drawn.time < drawMilliseconds) return;
  drawn = { phase, time };
  // A line that wraps could not be erased.
  const columns = (process.stderr.columns || 80) - 1;
  const width = Math.max(narrowestBar, Math.min(widestBar, columns - figuresWidth));
  const filled = Math.round(fraction * width);
  const parts = [
    `${phase.padEnd(10)} ${"█".repeat(filled)}${"░".repeat(width - filled)}`,
    `${Math.floor(fraction * 100)}%`.padStart(4),
    secondsLeft === undefined ? "" : `${duration(secondsLeft)} left`,
    loss === undefined ? "" : `loss ${loss.toFixed(3)}`,
  ];
  process.stderr.write(`\r${parts.filter(Boolean).join("  ").slice(0, columns)}\x1b[K`);
}

/** An `onProgress` that draws a bar, where there is a terminal to draw on. */
export function progressBar(): ((progress: Progress) => void) | undefined {
  return process.stderr.isTTY && process.env.TERM !== "dumb" ? drawProgress : undefined;
}
