// A file that could not be read: why, the line at fault, and ways to read it differently.

import { useEffect, useRef } from "preact/hooks";
import { fault as current, type Fault } from "../state/loading.js";
import { dataset, result } from "../state/store.js";
import { Message } from "./activity.js";
import { LabelForm } from "./label-form.js";
import { Preview } from "./preview.js";
import { ReaderForm } from "./reader-form.js";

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
