// Pan, zoom, hover, click and lasso, by mouse, touch and keyboard.
import { pointer, select } from "d3-selection";
import { zoom as createZoom, zoomIdentity } from "d3-zoom";
import { selection } from "../state/selection.js";
import { embedding, rows } from "../state/store.js";
import { placeOf, rowAt, rowsWithin } from "./camera.js";
import { layers, onScreen } from "./painter.js";
import { hovered, lasso, lassoMode, size, zoom } from "./scene.js";

/** Holds the map's canvases and takes its input. It outlives the component that shows it. */
export const surface = document.createElement("div");
surface.className = "surface";
surface.append(...layers);

const startsLasso = (event: MouseEvent) => lassoMode.value || event.shiftKey;
const target = select<HTMLElement, unknown>(surface);
const behavior = createZoom<HTMLElement, unknown>()
  .scaleExtent([0.5, 500])
  .clickDistance(4)
  .filter((event) => event.type === "wheel" || !(event.button || startsLasso(event)))
  .on("zoom", ({ transform }) => {
    zoom.value = transform;
  });
target.call(behavior);

export const zoomBy = (factor: number) => behavior.scaleBy(target, factor);
export const showAll = () => behavior.transform(target, zoomIdentity);
const panBy = (x: number, y: number) => behavior.translateBy(target, x / zoom.value.k, y / zoom.value.k);

/** Picks a node, and brings it to the middle if it is out of sight. */
export function choose(id: string): void {
  selection.value = { id };
  const row = rows.value.get(id);
  if (!onScreen || row === undefined) return;
  const [x, y] = placeOf(onScreen.xy, row, onScreen.camera);
  const [width, height] = size.value;
  if (x < 0 || y < 0 || x > width || y > height) panBy(width / 2 - x, height / 2 - y);
}

const keys: Record<string, () => void> = {
  ArrowLeft: () => panBy(60, 0),
  ArrowRight: () => panBy(-60, 0),
  ArrowUp: () => panBy(0, 60),
  ArrowDown: () => panBy(0, -60),
  "+": () => zoomBy(1.5),
  "=": () => zoomBy(1.5),
  "-": () => zoomBy(1 / 1.5),
  "0": showAll,
};

Object.assign(surface, { tabIndex: 0, role: "application" });
surface.ariaLabel = "Map of the nodes. Arrow keys pan, plus and minus zoom, and 0 shows all.";
surface.addEventListener("keydown", (event) => {
  const action = keys[event.key];
  if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
});

const rowUnder = (event: MouseEvent) =>
  onScreen && rowAt(onScreen.xy, onScreen.camera, pointer(event, surface), onScreen.radius + 10);

/** The click that ends a lasso must not undo it. */
let lassoed = false;

surface.addEventListener("pointerdown", (event) => {
  lassoed = false;
  if (!startsLasso(event) || event.button) return;
  surface.setPointerCapture(event.pointerId);
  lasso.value = [pointer(event, surface)];
});

surface.addEventListener("pointermove", (event) => {
  if (lasso.value.length > 0) lasso.value = [...lasso.value, pointer(event, surface)];
  else hovered.value = event.buttons ? undefined : rowUnder(event);
  surface.classList.toggle("pointing", hovered.value !== undefined);
});

surface.addEventListener("lostpointercapture", () => {
  lassoed = lasso.value.length > 2;
  const inside = lassoed && onScreen ? rowsWithin(onScreen.xy, onScreen.camera, lasso.value) : [];
  lasso.value = [];
  if (inside.length === 0) return;
  selection.value = { title: "Selection", rows: inside };
  lassoMode.value = false;
});

surface.addEventListener("pointerleave", () => {
  hovered.value = undefined;
});

surface.addEventListener("click", (event) => {
  if (lassoed) return;
  const id = embedding.value?.ids[rowUnder(event) ?? -1];
  selection.value = id === undefined ? undefined : { id };
});

new ResizeObserver(() => {
  if (surface.clientWidth > 0) size.value = [surface.clientWidth, surface.clientHeight];
}).observe(surface);

embedding.subscribe(() => {
  hovered.value = undefined;
  showAll();
});
