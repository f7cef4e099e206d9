// The controls that graphs and labels share: how text divides into rows and fields.
import type { TableOptions } from "node2vec-wasm";
import { Select } from "./controls.js";

export const yesOrNo = (detected?: boolean) =>
  [
    [undefined, detected === undefined ? "Automatic" : `Automatic (${detected ? "yes" : "no"})`],
    [true, "Yes"],
    [false, "No"],
  ] as const;

export const automatic = [undefined, "Automatic"] as const;
const delimiters = [
  automatic,
  [",", "Comma"],
  ["\t", "Tab"],
  [" ", "Spaces"],
  [";", "Semicolon"],
  ["|", "Bar"],
  ["::", "Two colons"],
] as const;
const encodings = [
  [undefined, "UTF-8"],
  ["windows-1252", "Western (Windows)"],
  ["windows-1250", "Central European"],
  ["windows-1251", "Cyrillic"],
  ["shift_jis", "Japanese"],
  ["gb18030", "Chinese"],
  ["utf-16le", "UTF-16"],
] as const;

/** The props that tie a Select to one of `options`. */
export function binder<Options>(options: Options, change: (changes: Partial<Options>) => void) {
  return <Name extends keyof Options & string>(option: Name) => ({
    option,
    value: options[option],
    onChange: (value: Options[Name]) => change({ [option]: value } as unknown as Partial<Options>),
  });
}

export function TableFields(props: {
  options: TableOptions;
  change(changes: TableOptions): void;
  /** Whether the reader found a header, if it was left to decide. */
  header?: boolean;
  /** The sheet that was read, if the file is a workbook. */
  sheet?: string;
}) {
  const sheet = props.options.sheet ?? props.sheet;
  const bind = binder(props.options, props.change);
  return (
    <>
      {sheet !== undefined && (
        <label class="field">
          Sheet
          <input
            type="text"
            defaultValue={sheet}
            onChange={({ currentTarget }) => props.change({ sheet: currentTarget.value || undefined })}
          />
        </label>
      )}
      <Select label="Header row" {...bind("header")} choices={yesOrNo(props.header)} />
      <Select label="Separator" {...bind("delimiter")} choices={delimiters} />
      <Select label="Characters" {...bind("encoding")} choices={encodings} />
    </>
  );
}
