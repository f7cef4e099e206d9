// Which points lie inside a line that was drawn by hand.
import type { Point } from "./camera.js";

/** A point is tested against the segments that cross its band of the screen, which is this many pixels high. */
const bandHeight = 4;

/** Exact for every corner. A spot that the line goes round twice, as where its ends overlap, is inside. */
export function insideOf(outline: Point[]): (point: Point) => boolean {
  const bandOf = (y: number) => Math.floor(y / bandHeight);
  const bands = new Map<number, [Point, Point][]>();
  for (const [at, to] of outline.entries()) {
    const from = outline.at(at - 1) ?? to;
    for (let band = bandOf(Math.min(from[1], to[1])); band <= bandOf(Math.max(from[1], to[1])); band++) {
      if (!bands.get(band)?.push([from, to])) bands.set(band, [[from, to]]);
    }
  }
  return ([x, y]) => {
    let winding = 0;
    for (const [[x0, y0], [x1, y1]] of bands.get(bandOf(y)) ?? []) {
      const crossesRow = y0 <= y !== y1 <= y;
      if (crossesRow && x < x0 + ((y - y0) * (x1 - x0)) / (y1 - y0)) winding += Math.sign(y1 - y0);
    }
    return winding !== 0;
  };
}
