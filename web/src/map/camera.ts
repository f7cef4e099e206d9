// From the layout's coordinates to the screen, and back.
import type { ZoomTransform } from "d3-zoom";

export type Point = [x: number, y: number];

/** In CSS pixels. The layout's origin is at (x, y), and its y axis points up. */
export interface Camera {
  width: number;
  height: number;
  scale: number;
  x: number;
  y: number;
}

/** The margin around a map: in pixels, and as a share of the width of a narrow one. */
const widestMargin = 48;
const marginShare = 1 / 12;
/** A layout that is nearly a line is fitted as if it reached this far across. */
const leastReach = 0.1;

/** Centres a layout on the origin, and scales it so that its longer side runs from −1 to 1. */
export function normalized(layout: Float32Array): Float32Array {
  const [[left, right], [bottom, top]] = [extent(layout, 0), extent(layout, 1)];
  const half = Math.max(right - left, top - bottom) / 2 || 1;
  return layout.map((value, at) => (value - (at % 2 ? bottom + top : left + right) / 2) / half);
}

function extent(layout: Float32Array, axis: 0 | 1): [number, number] {
  let [low, high] = [Infinity, -Infinity];
  for (let at = axis; at < layout.length; at += 2) {
    low = Math.min(low, layout[at] ?? 0);
    high = Math.max(high, layout[at] ?? 0);
  }
  return [low, high];
}

/** Shows the whole of a normalised layout, moved by the user's pan and zoom. */
export function cameraFor(xy: Float32Array, [width, height]: Point, zoom: ZoomTransform): Camera {
  const margin = Math.min(widestMargin, marginShare * width);
  const fit = (size: number, axis: 0 | 1) => (size / 2 - margin) / Math.max(extent(xy, axis)[1], leastReach);
  const [x, y] = zoom.apply([width / 2, height / 2]);
  return { width, height, x, y, scale: zoom.k * Math.min(fit(width, 0), fit(height, 1)) };
}

export const placeOf = (xy: Float32Array, row: number, { scale, x, y }: Camera): Point => [
  x + scale * (xy[2 * row] ?? 0),
  y - scale * (xy[2 * row + 1] ?? 0),
];

/** The one of `rows` that is nearest to a spot on the screen, if one is within `reach` pixels. */
export function rowAt(
  xy: Float32Array,
  rows: number[],
  camera: Camera,
  [x, y]: Point,
  reach: number,
): number | undefined {
  let [nearest, least] = [undefined as number | undefined, reach ** 2];
  for (const row of rows) {
    const place = placeOf(xy, row, camera);
    const distance = (place[0] - x) ** 2 + (place[1] - y) ** 2;
    if (distance < least) [nearest, least] = [row, distance];
  }
  return nearest;
}

/** Gives a canvas one pixel for each of the screen's. Setting its size clears it, so only a change does. */
export function fitCanvas(canvas: HTMLCanvasElement, camera: Camera): void {
  const width = Math.floor(camera.width * devicePixelRatio);
  const height = Math.floor(camera.height * devicePixelRatio);
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
}
