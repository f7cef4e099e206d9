// A file that could not be read: why, the line at fault, and ways to read it differently.
import type { LabelOptions } from "node2vec-wasm";
import { useEffect, useRef } from "preact/hooks";
import { fault as current, type Fault, openLabels } from "../state/loading.js";
import { dataset, result } from "../state/store.js";
import { Message, Select } from "./parts.js";
import { columnChoices, delimiters, encodings, Preview, ReaderForm, yesOrNo } from "./reader-form.js";

function LabelForm({ fault: { file, options, table } }: { fault: Fault & { kind: "labels" } }) {
  const change = (changes: LabelOptions) => openLabels(file, { ...options, ...changes });
  const { node, label } = options.columns ?? {};
  const choices = [[undefined, "Automatic"] as const, ...columnChoices(table)];
  const pick = (node?: number | string, label?: number | string) =>
    change({ columns: label === undefined ? undefined : { node: node ?? 0, label } });
  return (
    <div class="fields">
      <Select
        label="Node"
        option="columns"
        value={node}
        choices={choices}
        onChange={(at) => pick(at, label ?? (at === 1 ? 0 : 1))}
      />
      <Select label="Label" value={label} choices={choices} onChange={(at) => pick(node, at)} />
      <Select
        label="Header row"
        option="header"
        value={options.header}
        choices={yesOrNo()}
        onChange={(header) => change({ header })}
      />
      <Select
        label="Separator"
        option="delimiter"
        value={options.delimiter}
        choices={delimiters}
        onChange={(delimiter) => change({ delimiter })}
      />
      <Select
        label="Characters"
        option="encoding"
        value={options.encoding}
        choices={encodings}
        onChange={(encoding) => change({ encoding })}
      />
    </div>
  );
}

export function FaultView({ fault }: { fault: Fault }) {
  const alert = useRef<HTMLDivElement>(null);
  useEffect(() => alert.current?.scrollIntoView({ block: "nearest" }), [fault]);
  const kept = dataset.value?.file.name ?? result.value?.fileName;
  return (
    <div class="sheet">
      <div class="notice error" role="alert" ref={alert}>
        <h2>{fault.file.name} could not be read</h2>
        <p>
          <Message text={fault.message} />
        </p>
        {fault.text && (
          <pre>
            <span class="muted">Line {fault.line}</span> {fault.text}
          </pre>
        )}
      </div>
      <div class="row wrap">
        <button
          type="button"
          onClick={() => {
            current.value = undefined;
          }}
        >
          {kept ? `Back to ${kept}` : "Dismiss"}
        </button>
        {kept && <span class="muted">Nothing that you had has changed.</span>}
      </div>
      {fault.table && <Preview report={fault.table} roles={false} />}
      {fault.kind === "graph" && <ReaderForm source={fault} report={fault.table} failed />}
      {fault.kind === "labels" && <LabelForm fault={fault} />}
    </div>
  );
}
