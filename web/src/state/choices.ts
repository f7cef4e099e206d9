// How the user has chosen to see and use the work. The saved work holds these, so they have a schema.
import * as v from "valibot";

const filterSchema = v.object({
  /** Of a column of categories: those to show. */
  values: v.optional(v.array(v.string())),
  /** Of a column of numbers, as typed. */
  least: v.optional(v.string()),
  most: v.optional(v.string()),
});

/** Columns are named by their `key`. */
export const choicesSchema = v.object({
  projection: v.optional(v.picklist(["tsne", "pca"]), "tsne"),
  colorBy: v.optional(v.string()),
  /** By column: the place in the palette that each category had when the vectors were last updated. */
  keptColors: v.optional(v.record(v.string(), v.array(v.tuple([v.string(), v.number()]))), {}),
  /** As typed. Empty lets the package choose. */
  clusterCount: v.optional(v.string(), ""),
  filters: v.optional(v.record(v.string(), filterSchema), {}),
  /** Where a column is not to be taken for what it looks like. */
  uses: v.optional(v.record(v.string(), v.picklist(["categories", "numbers", "names"])), {}),
  /** The column of labels that scores the vectors. */
  scoreBy: v.optional(v.string()),
});

export type Choices = v.InferOutput<typeof choicesSchema>;
export type Filter = v.InferOutput<typeof filterSchema>;
export type Projection = Choices["projection"];
export type Use = Choices["uses"][string];

export const noChoices: Choices = v.parse(choicesSchema, {});
