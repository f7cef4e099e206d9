// Small controls that several panels use.
import { useId } from "preact/hooks";

const icons = {
  close: "M4 4l8 8M12 4l-8 8",
  plus: "M8 3v10M3 8h10",
  minus: "M3 8h10",
  undo: "M5.5 3L2.5 6l3 3M2.5 6H10a3.5 3.5 0 010 7H7",
  redo: "M10.5 3l3 3-3 3M13.5 6H6a3.5 3.5 0 000 7h3",
  fit: "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10",
};

export function Icon({ name }: { name: keyof typeof icons }) {
  return (
    <svg class="glyph" viewBox="0 0 16 16" aria-hidden="true">
      <path d={icons[name]} />
    </svg>
  );
}

export function IconButton(props: { icon: keyof typeof icons; label: string; onClick(): void }) {
  return (
    <button type="button" class="icon" aria-label={props.label} title={props.label} onClick={props.onClick}>
      <Icon name={props.icon} />
    </button>
  );
}

/** A file input that looks like a button. `label` names it, and `children` is what it says. */
export function FileButton(props: {
  label: string;
  class?: string;
  children: string;
  multiple?: boolean;
  onFiles(files: [File, ...File[]]): void;
}) {
  return (
    <span class={`file ${props.class ?? "button"}`}>
      <span aria-hidden="true">{props.children}</span>
      <input
        type="file"
        aria-label={props.label}
        multiple={props.multiple}
        onChange={({ currentTarget: input }) => {
          const [first, ...rest] = input.files ?? [];
          // Otherwise the same file, mended, could not be chosen again.
          input.value = "";
          if (first) props.onFiles([first, ...rest]);
        }}
      />
    </span>
  );
}

/** `option` is the name by which the package's messages speak of this control. */
export function Select<Value>(props: {
  label: string;
  option?: string;
  value: Value;
  choices: readonly (readonly [Value, string])[];
  onChange(value: Value): void;
}) {
  const id = useId();
  return (
    <div class="field">
      <span>
        <label for={id}>{props.label}</label> {props.option && <code>{props.option}</code>}
      </span>
      <select
        id={id}
        onChange={({ currentTarget }) =>
          props.onChange(props.choices[currentTarget.selectedIndex]?.[0] as Value)
        }
      >
        {props.choices.map(([value, text]) => (
          <option key={value} selected={value === props.value}>
            {text}
          </option>
        ))}
      </select>
    </div>
  );
}

export function Switch<Value extends string>(props: {
  label: string;
  value: Value;
  choices: [Value, string][];
  onChange(value: Value): void;
}) {
  const name = useId();
  return (
    <div class="switch" role="radiogroup" aria-label={props.label}>
      {props.choices.map(([value, text]) => (
        <label key={value}>
          <input
            type="radio"
            name={name}
            checked={value === props.value}
            onChange={() => props.onChange(value)}
          />
          {text}
        </label>
      ))}
    </div>
  );
}

export function Check(props: { label: string; checked: boolean; onChange(checked: boolean): void }) {
  return (
    <label class="check">
      <input
        type="checkbox"
        checked={props.checked}
        onChange={({ currentTarget }) => props.onChange(currentTarget.checked)}
      />
      {props.label}
    </label>
  );
}

/** The number stays as typed. */
export function NumberField(props: {
  label: string;
  value?: string;
  usual?: string;
  onChange(text: string): void;
}) {
  return (
    <label class="field">
      {props.label}
      <input
        type="number"
        step="any"
        placeholder={props.usual}
        value={props.value ?? ""}
        onInput={({ currentTarget }) => props.onChange(currentTarget.value)}
      />
    </label>
  );
}

export function Swatch({ color }: { color: string | undefined }) {
  return <span class="swatch" style={{ background: color }} />;
}
