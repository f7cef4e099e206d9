// Pan, zoom, hover, click and lasso, by mouse, touch and keyboard.
import { pointer, select } from "d3-selection";
import { zoom as createZoom, zoomIdentity } from "d3-zoom";
import { shownRows } from "../state/columns.js";
import { selection } from "../state/selection.js";
import { embedding, result, rows } from "../state/store.js";
import { cameraFor, placeOf, rowAt } from "./camera.js";
import { insideOf } from "./lasso.js";
import { layers, onScreen } from "./painter.js";
import { hovered, lasso, lassoMode, size, zoom } from "./scene.js";

/** Holds the map's canvases and takes its input. It outlives the component that shows it. */
export const surface = document.createElement("div");
surface.className = "surface";
surface.append(...layers);

/** What a key or a button does: a factor, and a distance in pixels. */
const zoomStep = 1.5;
const panStep = 60;
const zoomLimits: [number, number] = [0.5, 500];
/** In pixels: how far the pointer may slip in a click, and how far beyond its rim a point can be picked. */
const clickSlip = 4;
const pickReach = 10;

/** The click that ends a lasso must not undo it. */
let lassoed = false;

const startsLasso = (event: MouseEvent) => lassoMode.value || event.shiftKey;
const target = select<HTMLElement, unknown>(surface);
const behavior = createZoom<HTMLElement, unknown>()
  .scaleExtent(zoomLimits)
  .clickDistance(clickSlip)
  .filter((event) => event.type === "wheel" || !(event.button || startsLasso(event)))
  .on("zoom", ({ transform }) => {
    zoom.value = transform;
  });
target.call(behavior);

export const zoomIn = () => behavior.scaleBy(target, zoomStep);
export const zoomOut = () => behavior.scaleBy(target, 1 / zoomStep);
export const showAll = () => behavior.transform(target, zoomIdentity);
const panBy = (x: number, y: number) => behavior.translateBy(target, x / zoom.value.k, y / zoom.value.k);

/** Pans to a node that is off the map, or under the part of the screen from `coveredFrom` down. */
export function bringIntoView(id: string, coveredFrom: number): void {
  const row = rows.value.get(id);
  if (!onScreen || row === undefined) return;
  const [x, y] = placeOf(onScreen.xy, row, cameraFor(onScreen.xy, size.value, zoom.value));
  const { top, width, height } = surface.getBoundingClientRect();
  const [highest, lowest] = [Math.max(0, -top), Math.min(height, coveredFrom - top)];
  const isSeen = x > 0 && x < width && y > highest && y < lowest;
  if (!isSeen) panBy(width / 2 - x, (highest + lowest) / 2 - y);
}

/** Leaves the lasso without picking anything. Returns whether it was in use. */
export function dropLasso(): boolean {
  const wasInUse = lassoMode.value || lasso.value.length > 0;
  lassoed ||= lasso.value.length > 0;
  lassoMode.value = false;
  lasso.value = [];
  return wasInUse;
}

const keys: Record<string, () => void> = {
  ArrowLeft: () => panBy(panStep, 0),
  ArrowRight: () => panBy(-panStep, 0),
  ArrowUp: () => panBy(0, panStep),
  ArrowDown: () => panBy(0, -panStep),
  "+": zoomIn,
  "=": zoomIn,
  "-": zoomOut,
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
  onScreen &&
  rowAt(onScreen.xy, shownRows.value, onScreen.camera, pointer(event, surface), onScreen.radius + pickReach);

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
  const [outline, frame, vectors] = [lasso.value, onScreen, embedding.value];
  lasso.value = [];
  if (outline.length <= 2 || !frame || !vectors) return;
  lassoed = true;
  const isInside = insideOf(outline);
  const inside = shownRows.value.filter((row) => isInside(placeOf(frame.xy, row, frame.camera)));
  if (inside.length === 0) return;
  selection.value = { lassoed: inside, of: vectors };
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
  if (result.peek()?.origin !== "updated") showAll();
});
