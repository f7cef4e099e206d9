// The first rows of a file.
import type { Graph } from "node2vec-wasm";
import { capitalized } from "../format.js";

const usualRows = 5;
const mostColumns = 40;

export const columnChoices = (names: string[] = []) =>
  names.map((name, at) => [at, name || `Column ${at + 1}`] as const);

/** `roles` says what each column was taken for. */
export function Preview(props: { label: string; names: string[]; rows: string[][]; roles?: string[] }) {
  if (props.rows.length === 0) return null;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
    <section class="preview" aria-label={props.label} tabIndex={0}>
      <table>
        <thead>
          <tr>
            {columnChoices(props.names.slice(0, mostColumns)).map(([at, name]) => {
              const role = props.roles?.[at];
              return (
                <th key={at} scope="col">
                  {role && <span class={`role ${role}`}>{capitalized(role)}</span>}
                  {role !== name && name}
                </th>
              );
            })}
          </tr>
        </thead>
        <tbody>
          {props.rows.slice(0, usualRows).map((fields, row) => (
            <tr key={row}>
              {fields.slice(0, mostColumns).map((field, at) => (
                <td key={at}>{field}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

/** For input that is not a table: its first edges, in the shape of one. */
function firstEdges(graph: Graph, count: number): string[][] {
  const rows: string[][] = [];
  for (const source of graph.ids) {
    for (const { id, weight } of graph.neighbors(source).slice(0, count - rows.length)) {
      rows.push([source, id, ...(graph.weighted ? [String(weight)] : [])]);
    }
    if (rows.length === count) break;
  }
  return rows;
}

export function GraphPreview({
  graph,
  label,
  rows = usualRows,
}: {
  graph: Graph;
  label: string;
  rows?: number;
}) {
  const { columns, preview } = graph.report;
  if (columns.length === 0 || preview.length === 0) {
    const roles = ["source", "target", "weight"].slice(0, graph.weighted ? 3 : 2);
    return <Preview label={label} names={roles} roles={roles} rows={firstEdges(graph, rows)} />;
  }
  const [names, roles] = [columns.map(({ name }) => name), columns.map(({ role }) => role)];
  return <Preview label={label} names={names} roles={roles} rows={preview.slice(0, rows)} />;
}
