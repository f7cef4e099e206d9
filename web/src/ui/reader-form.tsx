// The controls that correct how a graph is read.

import type { GraphReport, ReaderOptions } from "node2vec-wasm";
import type { Source } from "../load/read.js";
import { openGraph, pendingOptions } from "../state/loading.js";
import { Check, Select } from "./controls.js";
import { columnChoices } from "./preview.js";
import { automatic, binder, TableFields, yesOrNo } from "./table-fields.js";

const formats = [
  automatic,
  ["edge-list", "Edge list"],
  ["adjacency-list", "Adjacency list"],
  ["matrix-market", "Matrix Market"],
  ["sif", "Cytoscape SIF"],
  ["node-link", "Node-link JSON"],
] as const;

/** `report` is of the file as it was read, or of a glimpse at it when `failed`. */
export function ReaderForm({
  source,
  report,
  failed,
}: {
  source: Source;
  report?: GraphReport;
  failed?: boolean;
}) {
  const { file } = source;
  const options = pendingOptions(file) ?? source.options;
  const change = (changes: ReaderOptions) => openGraph(file, { ...options, ...changes });
  const bind = binder(options, change);
  const detected = (option: "header" | "weighted") =>
    failed || options[option] !== undefined ? undefined : report?.[option];
  const columnOf = (role: string) => report?.columns.findIndex((column) => column.role === role) ?? -1;
  const weight = columnOf("weight") < 0 ? undefined : columnOf("weight");
  const columns = options.columns ?? { source: columnOf("source"), target: columnOf("target"), weight };
  const choices = columnChoices(report);

  const undecided = failed && !options.columns ? ([[-1, "Automatic"]] as const) : [];
  const spare = choices.filter(([at]) => at !== columns.source && at !== columns.target);
  const setColumns = (changes: Partial<typeof columns>) =>
    change({ columns: { ...columns, ...changes }, weighted: undefined });

  /** Choosing the other end's column swaps the two. */
  function setEnd(end: "source" | "target", at: number | string) {
    const other = end === "source" ? "target" : "source";
    setColumns({
      [end]: at,
      [other]: columns[other] === at ? columns[end] : columns[other],
      weight: columns.weight === at ? undefined : columns.weight,
    });
  }

  return (
    <>
      <div class="row wrap checks">
        <Check
          label="Directed"
          checked={options.directed ?? report?.directed ?? false}
          onChange={(directed) => change({ directed })}
        />
        <Check
          label="Two kinds of node (bipartite)"
          checked={options.bipartite ?? report?.bipartite ?? false}
          onChange={(bipartite) => change({ bipartite })}
        />
      </div>
      <div class="fields">
        {choices.length > 1 && (
          <>
            <Select
              label="Source"
              option="columns"
              value={columns.source}
              choices={choices}
              onChange={(at) => setEnd("source", at)}
            />
            <Select
              label="Target"
              value={columns.target}
              choices={choices}
              onChange={(at) => setEnd("target", at)}
            />
            <Select
              label="Weight"
              value={undecided[0]?.[0] ?? columns.weight}
              choices={[...undecided, [undefined, "None"], ...spare]}
              onChange={(at) => setColumns({ weight: at })}
            />
          </>
        )}
      </div>
      <details open={failed}>
        <summary>More ways to read the file</summary>
        <div class="fields">
          <TableFields options={options} change={change} header={detected("header")} />
          <Select label="Use weights" {...bind("weighted")} choices={yesOrNo(detected("weighted"))} />
          <Select
            label="Repeated pairs"
            {...bind("repeats")}
            choices={[
              [undefined, "Merge"],
              ["sum", "Add up"],
            ]}
          />
          <Select label="Kind of file" {...bind("format")} choices={formats} />
          <Select
            label="Skip lines with"
            {...bind("comment")}
            choices={[automatic, ["#", "#"], ["%", "%"], ["", "Skip none"]]}
          />
        </div>
      </details>
    </>
  );
}
