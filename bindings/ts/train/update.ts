// `update`: the vectors of a graph that has changed, in the space of the old ones.
import { controlRules, seedRules } from "../control.js";
import { Embedding, requireEmbedding, type UpdateReport } from "../embedding/embedding.js";
import { knownRowsOf } from "../embedding/known-rows.js";
import { invalidInput } from "../errors.js";
import type { Graph } from "../graph/graph.js";
import { joinLoneNodes } from "../graph/lone-nodes.js";
import { type ReaderOptions, readerRules } from "../graph/options.js";
import { type GraphInput, toGraphOf } from "../graph/read.js";
import { parseOptions, pick, type Rules, withoutDefaults } from "../options.js";
import { extend } from "./extend.js";
import {
  type FeaturedGraph,
  type FeatureOptions,
  featureRules,
  KeptFeatures,
  readFeatures,
} from "./features.js";
import { type ExtendOptions, extendRules, inheritedRules } from "./inherited.js";
import { separate } from "./job.js";
import { methods } from "./methods.js";
import { placeChanges } from "./place.js";
import { methodOf, retrain } from "./retrain.js";
import { steered } from "./steering.js";

/** The options of training apply to whatever the update has to train. Each defaults to the embedding's own. */
export interface UpdateOptions extends ExtendOptions, FeatureOptions {}

/**
 * Placing nodes among others only fits them into the space that the last training found. Once this share of the
 * edges has changed since, that space is out of date.
 */
const mostChangedShare = 0.3;

/** The options that every update uses. The first two decide which edges count. */
const alwaysUsed = {
  metapaths: extendRules.metapaths,
  relationWeights: extendRules.relationWeights,
  ...seedRules,
  ...controlRules,
};

/**
 * An embedding of the graph as it is now, in the space of the old one. New nodes are added, deleted ones are
 * dropped, and a node whose edges changed moves, the further the more of them did. All others stay in place.
 * If the embedding is not `updatable`, or too much has changed, all are trained afresh and aligned.
 */
export async function update(
  embedding: Embedding,
  input: GraphInput,
  options?: UpdateOptions & ReaderOptions,
): Promise<Embedding> {
  requireEmbedding(embedding, "update");
  const parsed = parseOptions(options, { ...inheritedRules(embedding), ...featureRules, ...readerRules });
  const given = parseOptions(options, { ...withoutDefaults(extendRules), ...featureRules, ...readerRules });
  const graph = await toGraphOf(embedding, input, parsed);
  const { control, settings } = separate(pick(parsed, extendRules));
  const walks = steered(graph, settings);

  const featuresOnly = embedding.featuresOnlyIds();
  const lacking =
    embedding.ids === graph.ids ? [] : embedding.ids.filter((id) => graph.index.find(id) === undefined);
  const deleted = lacking.filter((id) => !featuresOnly.has(id));
  const featured = await readFeaturesAgain(embedding, graph, deleted, { ...parsed, seed: settings.seed });
  const nodes =
    featured ??
    joinLoneNodes(
      graph,
      lacking.filter((id) => featuresOnly.has(id)),
    );
  const removed = lacking.filter((id) => nodes.index.find(id) === undefined).length;
  const kept = embedding.ids.length - removed;
  const counts = { added: nodes.index.ids.length - kept, removed };
  /** Features count if they have a weight, or else only for the nodes that have no edges. */
  const unusedBy = (used: Rules, { featuresOnly }: Embedding, featureWeight: unknown) => {
    const features = featureWeight !== undefined || featuresOnly ? featureRules : {};
    const counted = { ...alwaysUsed, ...features, ...used };
    const unusedOptions = Object.keys({ ...extendRules, ...featureRules }).filter(
      (name) => !(name in counted) && Reflect.get(given, name) !== undefined,
    );
    return unusedOptions.length > 0 ? { unusedOptions } : {};
  };

  async function afresh(retrained: UpdateReport["retrained"], changed: number): Promise<Embedding> {
    if (!featured) requireNoFeatures(embedding, retrained);
    const fresh = await retrain(embedding, graph, { ...given, features: featured?.option });
    // Only `embed` trains the nodes that have nothing but features.
    const whole =
      fresh.ids.length < nodes.index.ids.length
        ? (await placeChanges(fresh, nodes, walks, control)).embedding
        : fresh;
    const unused = unusedBy(methods[methodOf(embedding)].rules, whole, undefined);
    const changes = { ...counts, changed, sinceTraining: 0, retrained, ...unused };
    return new Embedding(whole.index, whole.rows, { ...whole.report, update: changes });
  }

  if (!embedding.updatable) {
    // A stranger's graph is refused before the training, and not after it.
    knownRowsOf(graph.ids, embedding);
    return afresh("no-record", kept);
  }
  const {
    embedding: placed,
    changed,
    changedShares,
    linked,
    hasNewRegions,
  } = await placeChanges(embedding, nodes, walks, control);
  const share = Math.min(1, (changedShares + removed) / Math.max(1, linked + removed));
  const sinceTraining = 1 - (1 - (embedding.report.update?.sinceTraining ?? 0)) * (1 - share);
  const nothingToBuildOn = hasNewRegions && !graph.ids.some(isTrainedIn(placed));
  if (sinceTraining > mostChangedShare || nothingToBuildOn) return afresh("too-much-changed", changed);

  const grown = hasNewRegions ? await extend(placed, graph, { ...settings, ...control }) : placed;
  const weight = featured?.features.weight;
  const { alignment: _outdated, ...report } = embedding.report;
  return new Embedding(
    placed.index,
    { ...placed.rows, values: grown.vectors },
    {
      ...report,
      ...(featured &&
        report.method === "embed" && {
          options: {
            ...report.options,
            features: featured.option,
            ...(weight !== undefined && { featureWeight: weight }),
          },
          automatic: report.automatic?.filter(
            (name) => name !== "featureWeight" || given.featureWeight === undefined,
          ),
        }),
      untrained: grown.report.untrained,
      update: {
        ...counts,
        changed,
        sinceTraining,
        ...unusedBy(hasNewRegions ? extendRules : {}, placed, weight),
      },
    },
  );
}

function isTrainedIn({ report }: Embedding): (id: string) => boolean {
  const untrained = new Set(report.untrained);
  return (id) => !untrained.has(id);
}

/** Training afresh by the edges alone would lose what the features said. */
function requireNoFeatures({ report }: Embedding, why: UpdateReport["retrained"]): void {
  if (report.options?.featureWeight === undefined) return;
  const cause =
    why === "no-record" ? "they were not stored as `updatable`" : "too much of the graph has changed";
  throw invalidInput(
    `These vectors must be trained afresh, because ${cause}. They were made with features, which their file does not hold. Pass those again.`,
  );
}

/** The graph with its features. Those, and their weight, default to the embedding's. */
async function readFeaturesAgain(
  embedding: Embedding,
  graph: Graph,
  deleted: string[],
  options: UpdateOptions & { seed: number },
): Promise<FeaturedGraph | undefined> {
  const { features: used, featureWeight: weight } = embedding.report.options ?? {};
  const own = used instanceof KeptFeatures ? used.without(deleted) : Array.isArray(used) ? used : undefined;
  const features = options.features ?? own;
  const inherited = features && featureRules.featureWeight.accepts(weight) ? (weight as number) : undefined;
  const featureWeight = options.featureWeight ?? inherited;
  const featured = await readFeatures(graph, { features, featureWeight }, options.seed, options);
  if (!featured || embedding.ids.some(featured.covers)) return featured;
  throw invalidInput(
    "Pass the features of the old nodes too. They show where nodes with such features belong.",
  );
}
