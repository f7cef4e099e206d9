// Finds nodes by name or id, whatever their case, accents and punctuation.
import { computed } from "@preact/signals";
import { nameOf } from "./attributes.js";
import { embedding } from "./store.js";

const folded = (text: string) =>
  text
    .normalize("NFKD")
    .replace(/\p{Mark}/gu, "")
    .toLowerCase();

const wordsOf = (text: string) => text.split(/[^\p{Letter}\p{Number}]+/u).filter(Boolean);
const joined = (text: string) => text.replace(/[^\p{Letter}\p{Number}]+/gu, "");

/** Each node's name and id without their separators, so that "jon snow" meets Jon-Snow and JonSnow. */
const keys = computed(() =>
  (embedding.value?.ids ?? []).map((id) => {
    const name = nameOf(id);
    const key = joined(folded(name));
    return { id, name, key, idKey: name === id ? key : joined(folded(id)) };
  }),
);

/** Every match: exact ones first, then whole names, names that start with the query, and the rest. */
export function findNodes(query: string): string[] {
  const words = wordsOf(folded(query));
  const wanted = words.join("");
  const ranks: [string[], string[], string[], string[]] = [[], [], [], []];
  for (const { id, name, key, idKey } of keys.value) {
    if (id === query || name === query) ranks[0].push(id);
    // A query of punctuation alone has no words, and is looked for as it stands.
    else if (words.length === 0) name.includes(query) && ranks[3].push(id);
    else if (key === wanted || idKey === wanted) ranks[1].push(id);
    else if (key.startsWith(wanted)) ranks[2].push(id);
    else if (words.every((word) => key.includes(word) || idKey.includes(word))) ranks[3].push(id);
  }
  return ranks.flat();
}
