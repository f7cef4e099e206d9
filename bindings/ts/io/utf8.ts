// Encodes text that comes in pieces.
import { invalidInput } from "../errors.js";
import { show } from "../options.js";

const encoder = new TextEncoder();
const loneSurrogate = /\p{Surrogate}/u;
const highSurrogate = /[\uD800-\uDBFF]/;
/** How much of the text before a fault its message shows. */
const excerptLength = 30;

/**
 * Refuses a lone surrogate. TextEncoder would write U+FFFD for each, and so merge ids that differ.
 * @internal
 */
export class Utf8Encoder {
  /** The first half of a pair whose second half may begin the next piece. */
  #held = "";

  encode(piece: string): Uint8Array {
    const text = this.#held + piece;
    this.#held = highSurrogate.test(text.slice(-1)) ? text.slice(-1) : "";
    const whole = text.slice(0, text.length - this.#held.length);
    requireUnicode(whole);
    return encoder.encode(whole);
  }

  /** Call it where the text ends. */
  finish(): void {
    requireUnicode(this.#held);
  }
}

/** @internal */
export function requireUnicode(text: string): void {
  const at = text.search(loneSurrogate);
  if (at < 0) return;
  const excerpt = show(text.slice(Math.max(0, at - excerptLength), at + 1));
  throw invalidInput(
    `The text is not valid Unicode: ${excerpt} ends in a lone surrogate, which is half of a character.`,
  );
}
