// How to train. Numbers stay as typed, and the package says what is wrong with one.
import { computed, signal } from "@preact/signals";
import { defaultOptions, type Node2VecOptions } from "node2vec-wasm";
import { attributes } from "./attributes.js";

export const methods = {
  embed: { title: "Automatic", about: "A spectral start, short walks steered by p and q, and a filter." },
  node2vec: { title: "node2vec", about: "Learns from random walks, steered by p and q." },
  prone: { title: "ProNE", about: "A sparse factorisation and a filter, with no walks." },
  deepwalk: { title: "DeepWalk", about: "Learns from random walks, with no steering." },
  line: { title: "LINE", about: "Learns from the edges alone, with no walks." },
};

export type Method = keyof typeof methods;

export const isMethod = (name: string): name is Method => Object.hasOwn(methods, name);

export interface Recipe {
  method: Method;
  options: Node2VecOptions;
  /** The columns to learn from besides the edges, if any. */
  features?: string[];
}

/** `unset` says what an empty field means, where the package has no fixed default. */
export const fields = [
  { name: "dimensions", label: "Dimensions" },
  { name: "epochs", label: "Epochs", unset: "automatic" },
  { name: "numWalks", label: "Walks per node" },
  { name: "walkLength", label: "Walk length", unset: "automatic" },
  { name: "window", label: "Window" },
  { name: "negative", label: "Negative samples" },
  { name: "learningRate", label: "Learning rate" },
  { name: "subsample", label: "Subsampling" },
  { name: "seed", label: "Seed", unset: "random" },
  { name: "threads", label: "Threads", unset: "all" },
] satisfies { name: keyof Node2VecOptions; label: string; unset?: string }[];

type Typed = Partial<Record<(typeof fields)[number]["name"] | "p" | "q", string>>;

/** The settings as they stand on the page. */
export interface Form {
  method: Method;
  typed: Typed;
  features?: string[];
}

export const form = signal<Form>({
  method: "embed",
  typed: { p: String(defaultOptions.embed.p), q: String(defaultOptions.embed.q) },
});
export const method = computed(() => form.value.method);
export const typed = computed(() => form.value.typed);

export function setMethod(chosen: Method): void {
  form.value = { ...form.value, method: chosen };
}

export function setTyped(changes: Typed): void {
  form.value = { ...form.value, typed: { ...typed.value, ...changes } };
}

export function setFeatures(features: string[]): void {
  form.value = { ...form.value, features };
}

/** Puts the settings of an earlier run back in the form. */
export function restore({ method, options, features }: Recipe): void {
  const texts = Object.entries(options).map(([name, value]) => [name, String(value)]);
  form.value = { method, typed: Object.fromEntries(texts), features };
}

/** Whether p and q steer the method's walks. */
export const isSteered = computed(() => "p" in defaultOptions[method.value]);

/** The fields that the method takes. `usual` is what it does when one is empty. */
export const fieldsInUse = computed(() => {
  const defaults: Node2VecOptions = defaultOptions[method.value];
  return fields
    .filter(({ name }) => name in defaults)
    .map(({ name, label, unset }) => ({ name, label, usual: String(defaults[name] ?? unset) }));
});

/** The columns that the method could learn from. None is used unless the user asks. */
export const featureChoices = computed(() =>
  method.value === "embed"
    ? attributes.value.filter(({ use }) => use !== "names").map(({ name }) => name)
    : [],
);

export const recipe = computed((): Recipe => {
  const biases = isSteered.value ? (["p", "q"] as const) : [];
  const given = [...biases, ...fieldsInUse.value.map(({ name }) => name)].filter((name) => typed.value[name]);
  const features = featureChoices.value.filter((name) => form.value.features?.includes(name));
  return {
    method: method.value,
    options: Object.fromEntries(given.map((name) => [name, Number(typed.value[name])])),
    features: features.length > 0 ? features : undefined,
  };
});
