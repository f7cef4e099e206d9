// How to train. Numbers stay as typed, and the package says what is wrong with one.
import { computed, signal } from "@preact/signals";
import type { Node2VecOptions } from "node2vec-wasm";

export type Method = "node2vec" | "deepwalk" | "line";

export interface Recipe {
  method: Method;
  options: Node2VecOptions;
}

const walkers: Method[] = ["node2vec", "deepwalk"];

/** `usual` is what the package does when the field is empty. */
export const fields = [
  { name: "dimensions", label: "Dimensions", usual: "128" },
  { name: "epochs", label: "Epochs", usual: "automatic" },
  { name: "numWalks", label: "Walks per node", usual: "10", only: walkers },
  { name: "walkLength", label: "Walk length", usual: "80", only: walkers },
  { name: "window", label: "Window", usual: "10", only: walkers },
  { name: "negative", label: "Negative samples", usual: "5", only: ["node2vec", "line"] },
  { name: "learningRate", label: "Learning rate", usual: "0.025" },
  { name: "subsample", label: "Subsampling", usual: "0.001", only: walkers },
  { name: "seed", label: "Seed", usual: "random" },
  { name: "threads", label: "Threads", usual: "all" },
] satisfies { name: keyof Node2VecOptions; label: string; usual: string; only?: Method[] }[];

type Typed = Partial<Record<(typeof fields)[number]["name"] | "p" | "q", string>>;

export const method = signal<Method>("node2vec");
export const typed = signal<Typed>({ p: "1", q: "1" });

export function setTyped(changes: Typed): void {
  typed.value = { ...typed.value, ...changes };
}

export const fieldsInUse = computed(() =>
  fields.filter(({ only }) => (only as Method[] | undefined)?.includes(method.value) ?? true),
);

export const recipe = computed((): Recipe => {
  const biases = method.value === "node2vec" ? (["p", "q"] as const) : [];
  const given = [...biases, ...fieldsInUse.value.map(({ name }) => name)].filter((name) => typed.value[name]);
  return {
    method: method.value,
    options: Object.fromEntries(given.map((name) => [name, Number(typed.value[name])])),
  };
});
