import { signal } from "@preact/signals";

const darkQuery = matchMedia("(prefers-color-scheme: dark)");
export const dark = signal(darkQuery.matches);
darkQuery.addEventListener("change", ({ matches }) => {
  dark.value = matches;
});
