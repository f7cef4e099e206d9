import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { dropLasso } from "../map/gestures.js";
import { openFiles, openText, travel } from "../state/loading.js";
import { hasUnsavedVectors } from "../state/saving.js";
import { dataset, result } from "../state/store.js";
import { training } from "../state/training.js";
import { closeInspector } from "./inspector.js";

const takesText = (target: EventTarget | null) =>
  target instanceof Element && target.matches('textarea, input[type="text"], input[type="number"]');

/** The whole window takes dropped files, pasted text and keys. Returns whether a file is over it. */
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
      if (dataset.value || result.value || takesText(target)) return;
      const text = clipboardData?.getData("text");
      if (text) openText(text);
      else openFiles([...(clipboardData?.files ?? [])]);
    });
    addEventListener("keydown", (event) => {
      if (event.key === "Escape" && !dropLasso()) closeInspector();
      // In a text field, these keys undo typing.
      if (event.key.toLowerCase() !== "z" || !(event.ctrlKey || event.metaKey) || takesText(event.target))
        return;
      event.preventDefault();
      travel(event.shiftKey ? "redo" : "undo");
    });
    addEventListener("beforeunload", (event) => {
      if (hasUnsavedVectors() || training.running.value) event.preventDefault();
    });
  }, []);
  return dragging.value;
}
