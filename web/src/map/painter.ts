// Redraws the map when its scene changes, and at no other time.

import { computed, effect, signal } from "@preact/signals";
import { coordinates, layout } from "../state/layout.js";
import { embedding } from "../state/store.js";
import { wait } from "../timing.js";
import { cameraFor, normalized } from "./camera.js";
import { drawOver, drawUnder, type Frame } from "./marks.js";
import { type DrawPoints, pointDrawer } from "./points.js";
import { marks, pointStyle, size, zoom } from "./scene.js";

/** Points glide to a new layout, on a map of up to this many. A gap shrinks by e in so many milliseconds. */
const mostGliding = 20_000;
const glideMilliseconds = 90;
/** A glide ends once every coordinate, of those from −1 to 1, is this close. */
const closeEnough = 0.004;
/** A step of a glide counts as at least this long: one frame, or more while t-SNE keeps frames scarce. */
const frameMilliseconds = 16;
const scarceFrameMilliseconds = 120;
/** Drawing takes time from t-SNE. So while that runs, frames pause, and new layouts come the later the more points. */
const pauseMilliseconds = 20;
const layoutMilliseconds = (points: number) => 70 + points / 120;

const layer = () => document.createElement("canvas");
const [under, middle, over] = [layer(), layer(), layer()] as const;
export const layers = [under, middle, over];

/** The last frame, which is what the pointer points at. */
export let onScreen: Frame | undefined;
/** Whether the picture has yet to reach the latest layout. */
export const moving = signal(false);
export const lacksWebGl = signal(false);

const target = computed(() => coordinates.value && normalized(coordinates.value));
const calm = matchMedia("(prefers-reduced-motion: reduce)");

/** The next step towards the latest layout. Only a small map can afford steps in between. */
function advance(from: Float32Array | undefined, to: Float32Array, elapsed: number): Float32Array {
  if (from === to || from?.length !== to.length || to.length > 2 * mostGliding || calm.matches) return to;
  const share = 1 - Math.exp(-elapsed / glideMilliseconds);
  const next = from.map((value, at) => value + share * ((to[at] ?? 0) - value));
  return next.some((value, at) => Math.abs(value - (to[at] ?? 0)) > closeEnough) ? next : to;
}

let drawer: Promise<DrawPoints | undefined> | undefined;
let painting = false;
let stale = false;
let pointsShown: unknown[] = [];
let layoutDue = 0;

// The rows of other vectors are other nodes.
embedding.subscribe(() => {
  onScreen = undefined;
});

/** Starting WebGL and compiling the shaders are slow without a graphics card, so each gets a task to itself. */
async function startDrawer(): Promise<DrawPoints | undefined> {
  await wait(0);
  const draw = pointDrawer(middle);
  lacksWebGl.value = !draw;
  await wait(0);
  const onePoint = { xy: new Float32Array(2), drawn: [0], places: new Uint8Array(1), colors: ["#000000"] };
  await draw?.(
    { ...onePoint, stride: 1, radius: 1, opacity: 0.01 },
    { width: 1, height: 1, scale: 1, x: 0, y: 0 },
  );
  await wait(0);
  return draw;
}

async function paint(elapsed: number): Promise<void> {
  drawer ??= startDrawer();
  const drawPoints = await drawer;
  const [to, style, vectors] = [target.value, pointStyle.value, embedding.value];
  if (to?.length !== 2 * style.places.length || size.value[0] === 0) return;
  const waits = layout.running.value && performance.now() < layoutDue && onScreen?.xy.length === to.length;
  const xy = waits && onScreen ? onScreen.xy : advance(onScreen?.xy, to, elapsed);
  if (!waits) layoutDue = performance.now() + layoutMilliseconds(style.places.length);
  stale ||= xy !== to;
  const frame = {
    xy,
    camera: cameraFor(xy, size.value, zoom.value),
    radius: style.radius,
    marks: marks.value,
  };
  const points = [xy, style, size.value, zoom.value];
  const moved = points.some((part, at) => part !== pointsShown[at]);
  if (moved) await drawPoints?.({ xy, ...style }, frame.camera);
  else await new Promise(requestAnimationFrame);
  if (vectors !== embedding.value) return;
  if (moved || frame.marks !== onScreen?.marks) {
    drawUnder(under, frame);
    drawOver(over, frame);
  }
  [onScreen, pointsShown] = [frame, points];
}

async function paintUntilCurrent(): Promise<void> {
  stale = true;
  if (painting) return;
  painting = true;
  try {
    for (let last = performance.now(); stale; ) {
      await wait(layout.running.peek() ? pauseMilliseconds : 0);
      stale = false;
      const elapsed = performance.now() - last;
      last += elapsed;
      await paint(Math.max(elapsed, layout.running.value ? scarceFrameMilliseconds : frameMilliseconds));
    }
  } finally {
    painting = false;
    moving.value = false;
  }
}

/** Draws until the function that it returns is called. */
export function startPainting(): () => void {
  const stops = [
    coordinates.subscribe(() => {
      moving.value = true;
    }),
    effect(() => {
      void [coordinates.value, pointStyle.value, marks.value];
      paintUntilCurrent();
    }),
  ];
  return () => {
    for (const stop of stops) stop();
  };
}
