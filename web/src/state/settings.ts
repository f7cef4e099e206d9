// How to train. Numbers stay as typed, and the package says what is wrong with one.
import { computed, signal } from "@preact/signals";
import { defaultOptions, type Node2VecOptions } from "node2vec-wasm";

export type Method = "node2vec" | "deepwalk" | "line";

export interface Recipe {
  method: Method;
  options: Node2VecOptions;
}

/** `unset` says what an empty field means, where the package has no fixed default. */
const fields = [
  { name: "dimensions", label: "Dimensions" },
  { name: "epochs", label: "Epochs", unset: "automatic" },
  { name: "numWalks", label: "Walks per node" },
  { name: "walkLength", label: "Walk length" },
  { name: "window", label: "Window" },
  { name: "negative", label: "Negative samples" },
  { name: "learningRate", label: "Learning rate" },
  { name: "subsample", label: "Subsampling" },
  { name: "seed", label: "Seed", unset: "random" },
  { name: "threads", label: "Threads", unset: "all" },
] satisfies { name: keyof Node2VecOptions; label: string; unset?: string }[];

type Typed = Partial<Record<(typeof fields)[number]["name"] | "p" | "q", string>>;

export const method = signal<Method>("node2vec");
export const typed = signal<Typed>({
  p: String(defaultOptions.node2vec.p),
  q: String(defaultOptions.node2vec.q),
});

export function setTyped(changes: Typed): void {
  typed.value = { ...typed.value, ...changes };
}

/** The fields that the method takes. `usual` is what it does when one is empty. */
export const fieldsInUse = computed(() => {
  const defaults: Node2VecOptions = defaultOptions[method.value];
  return fields
    .filter(({ name }) => name in defaults)
    .map(({ name, label, unset }) => ({ name, label, usual: String(defaults[name] ?? unset) }));
});

export const recipe = computed((): Recipe => {
  const biases = method.value === "node2vec" ? (["p", "q"] as const) : [];
  const given = [...biases, ...fieldsInUse.value.map(({ name }) => name)].filter((name) => typed.value[name]);
  return {
    method: method.value,
    options: Object.fromEntries(given.map((name) => [name, Number(typed.value[name])])),
  };
});
