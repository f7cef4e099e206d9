// The controls that correct how a graph is read.

import type { GraphReport, ReaderOptions } from "node2vec-wasm";
import type { Head } from "../load/contents.js";
import { openAs, pendingOptions } from "../state/loading.js";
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
  ["adjacency-matrix", "Adjacency matrix"],
  ["incidence-matrix", "Incidence matrix"],
  ["metis", "METIS"],
  ["dimacs", "DIMACS"],
] as const;

const weightUnknown = -1;
const timeNames = /time|date|year/i;
/** Unix times are above this since 1973, and weights hardly ever. */
const earliestTime = 1e8;

/** Whether a column of a file that could not be read looks as if it may hold weights. */
function mayHoldWeights({ names, rows }: Head, at: number): boolean {
  const cells = rows.map((row) => row[at] ?? "").filter(Boolean);
  const numbers = cells.filter((cell) => Number(cell.replace(",", ".")) <= earliestTime);
  return !timeNames.test(names[at] ?? "") && numbers.length > cells.length / 2;
}

/** It has the `report` of a file that was read, or else the `head` of one that was not. */
export function ReaderForm(props: {
  file: File;
  options: ReaderOptions;
  report?: GraphReport;
  head?: Head;
  unfolded?: boolean;
}) {
  const { file, report, head } = props;
  const options = (pendingOptions(file) ?? props.options) as ReaderOptions;
  const change = (changes: ReaderOptions) =>
    openAs({ kind: "graph", file, options: { ...options, ...changes } });
  const bind = binder(options, change);
  const detected = (option: "header" | "weighted") =>
    options[option] === undefined ? report?.[option] : undefined;
  const names = report?.columns.map(({ name }) => name) ?? head?.names;
  const choices = columnChoices(names);

  function columnOf(role: "source" | "target" | "weight" | "relation"): number | undefined {
    const [given] = [options.columns?.[role]].flat();
    const found = report?.columns.findIndex((column) => column.role === role);
    const at = typeof given === "string" ? names?.indexOf(given) : (given ?? found);
    return at === -1 ? undefined : at;
  }
  const [source = 0, target = 1, weight, relation] = (
    ["source", "target", "weight", "relation"] as const
  ).map(columnOf);
  const columns = { source, target, weight, relation };
  // Until a file has been read or its weight is named, the package is left to find the weights.
  const isWeightOpen = !report && weight === undefined && options.weighted !== false;
  const spare = choices.filter(([at]) => at !== source && at !== target);

  /** Files that are not tables know their columns by name alone, and a name also outlasts a change of order. */
  function setColumns(places: typeof columns, weighted: boolean | undefined) {
    const areNamed = report && names?.every((name, at) => name && names.indexOf(name) === at);
    const named = Object.entries(places).map(([role, at]) => [
      role,
      areNamed && at !== undefined ? names?.[at] : at,
    ]);
    const chosen = Object.fromEntries(named);
    // The form has no fields for these, so they stay unless the change is to the ends.
    const { target: targets, time = report?.columns.find(({ role }) => role === "time")?.name || undefined } =
      options.columns ?? {};
    const kept =
      places.source === source && places.target === target ? { time, target: targets ?? chosen.target } : {};
    change({ columns: { ...chosen, ...kept }, weighted });
  }

  function setWeight(at: number | undefined) {
    if (at === weightUnknown) return;
    setColumns(
      { ...columns, weight: at, relation: relation === at ? undefined : relation },
      at === undefined ? false : undefined,
    );
  }

  /** A column that already has a role swaps with the end's old one. */
  function setEnd(end: "source" | "target", at: number) {
    const swapped = Object.entries(columns).map(([role, was]) => [role, was === at ? columns[end] : was]);
    const next = { ...(Object.fromEntries(swapped) as typeof columns), [end]: at };
    if (at === weight) next.weight = undefined;
    const isFree = (other: number) => other !== next.source && other !== next.target;
    const seeksWeights =
      isWeightOpen && head?.names.some((_, other) => isFree(other) && mayHoldWeights(head, other));
    setColumns(next, seeksWeights || (options.weighted === false ? false : undefined));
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
              value={isWeightOpen ? weightUnknown : weight}
              choices={[
                ...(isWeightOpen ? [[weightUnknown, "Automatic"] as const] : []),
                [undefined, "None"],
                ...spare,
              ]}
              onChange={setWeight}
            />
          </>
        )}
      </div>
      <details open={props.unfolded}>
        <summary>More ways to read the file</summary>
        <div class="fields">
          <TableFields options={options} change={change} header={detected("header")} sheet={report?.sheet} />
          <Select label="Use weights" {...bind("weighted")} choices={yesOrNo(detected("weighted"))} />
          <Select
            label="Repeated pairs"
            {...bind("repeats")}
            choices={[automatic, ["merge", "Merge"], ["sum", "Add up"]]}
          />
          <Select
            label="Negative weights"
            {...bind("negativeEdges")}
            choices={[
              [undefined, "Ask"],
              ["drop", "Leave the edge out"],
              ["absolute", "Ignore the sign"],
            ]}
          />
          <Select
            label="Decimal mark"
            {...bind("decimal")}
            choices={[automatic, [".", "Point"], [",", "Comma"]]}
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
