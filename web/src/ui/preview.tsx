// The first rows of a file.
import type { GraphReport } from "node2vec-wasm";
import { capitalized } from "../format.js";

export const columnChoices = (report: GraphReport | undefined) =>
  report?.columns.map(({ name }, at) => [at, name || `Column ${at}`] as const) ?? [];

export function Preview({ report, roles }: { report: GraphReport; roles: boolean }) {
  if (report.preview.length === 0) return null;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
    <section class="preview" aria-label="First rows" tabIndex={0}>
      <table>
        <thead>
          <tr>
            {columnChoices(report).map(([at, name]) => {
              const role = report.columns[at]?.role ?? "ignored";
              return (
                <th key={at} scope="col">
                  {roles && role !== name && <span class={`role ${role}`}>{capitalized(role)}</span>}
                  {roles && role === name ? <span class="role">{name}</span> : name}
                </th>
              );
            })}
          </tr>
        </thead>
        <tbody>
          {report.preview.map((fields, row) => (
            <tr key={row}>
              {fields.map((field, at) => (
                <td key={at}>{field}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
