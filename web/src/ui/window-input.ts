import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { openFiles, openText } from "../state/loading.js";
import { selection } from "../state/selection.js";
import { dataset, result } from "../state/store.js";

/** The whole window takes dropped files and pasted text. Returns whether a file is over it. */
export function useWindowInput(): boolean {
  const dragging = useSignal(false);
  useEffect(() => {
    const drag = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      dragging.value =
        event.type === "dragover" || (event.type === "dragleave" && event.relatedTarget !== null);
      if (event.type === "drop") openFiles([...event.dataTransfer.files]);
    };
    for (const type of ["dragover", "dragleave", "drop"] as const) addEventListener(type, drag);
    addEventListener("paste", ({ target, clipboardData }) => {
      // Once there is work to lose, a stray paste must not replace it.
      if (
        dataset.value ||
        result.value ||
        target instanceof HTMLTextAreaElement ||
        target instanceof HTMLInputElement
      )
        return;
      const text = clipboardData?.getData("text");
      if (text) openText(text);
      else openFiles([...(clipboardData?.files ?? [])]);
    });
    addEventListener("keydown", ({ key }) => {
      if (key === "Escape") selection.value = undefined;
    });
  }, []);
  return dragging.value;
}
