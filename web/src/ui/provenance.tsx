// What made the vectors on show. It is read from them, and never from the form.
import type { UpdateReport } from "node2vec-wasm";
import { counted, whole } from "../format.js";
import { titleOf } from "../load/table.js";
import { isMethod, methods, restore } from "../state/settings.js";
import { featuresOf, type Result } from "../state/store.js";
import { outdated, training, updateVectors } from "../state/training.js";

function madeBy(result: Result): string {
  const { report, dimensions } = result.embedding;
  const { recipe, table } = result;
  const features = featuresOf(result)?.map((name) => titleOf(table, name));
  const { method, options = {} } = report;
  if (!method) return "The file does not say what made them";
  const { p, q, seed, featureWeight } = options;
  const given = Object.entries(recipe?.options ?? {}).filter(
    ([name]) => !/^(p|q|seed|dimensions|threads)$/.test(name),
  );
  return [
    isMethod(method) && method !== "embed" ? methods[method].title : method,
    ...(p !== undefined && method !== "deepwalk" ? [`p = ${p}`, `q = ${q}`] : []),
    counted(dimensions, "dimension"),
    ...given.map(([name, value]) => `${name} ${value}`),
    ...(features ? [`features ${features.join(" and ")} (weight ${Number(featureWeight).toFixed(2)})`] : []),
    ...(seed === undefined ? [] : [`seed ${seed}`]),
  ].join(", ");
}

function describeUpdate({ added, removed, changed, retrained }: UpdateReport): string {
  const counts = `${counted(added, "node")} added, ${whole(removed)} removed`;
  if (retrained === "no-record")
    return `${counts}. Their file did not record the old edges, so all were trained afresh. `;
  return `${counts}, ${whole(changed)} changed. ${retrained ? "That is so much that all were trained afresh. " : ""}`;
}

const origins = { trained: "Trained on", updated: "Updated for", reopened: "Reopened from" };

export function Provenance({ result }: { result: Result }) {
  const { origin, fileName, recipe } = result;
  const changes = result.embedding.report.update;
  return (
    <section class="provenance" aria-label="Vectors on show">
      <span>
        {origins[origin]} {fileName}: {madeBy(result)}.
      </span>{" "}
      {changes && describeUpdate(changes)}
      {outdated.value === "graph" && !training.running.value && (
        <button type="button" class="link" onClick={updateVectors}>
          Update them for the graph that is open
        </button>
      )}
      {outdated.value === "settings" && recipe && (
        <button type="button" class="link" onClick={() => restore(recipe)}>
          Go back to these settings
        </button>
      )}
    </section>
  );
}
