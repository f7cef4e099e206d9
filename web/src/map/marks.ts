// What is drawn under and over the points: edges, walks, rings, names and the lasso.
import { type Camera, fitCanvas, type Point, placeOf } from "./camera.js";
import type { Marks } from "./scene.js";

export const walkColors = ["#d6336c", "#0c9f78", "#7c6cf0"];

export const font = "Inter, system-ui, sans-serif";

/** In pixels: the height of a name, and the room that is kept beside it. */
const textHeight = 13;
const textMargin = 4;
const mostLetters = 32;
/** Of the nodes that are related to the chosen one, so many are named. More edges than this are drawn fainter. */
const mostRelated = 60;
/** A hub lies in a crowd, where no side is free. So the names of the largest may cover other points. */
const hubsAlwaysNamed = 3;

export interface Frame {
  xy: Float32Array;
  camera: Camera;
  radius: number;
  marks: Marks;
}

const apart = (a: DOMRect, b: DOMRect) => a.right < b.x || b.right < a.x || a.bottom < b.y || b.bottom < a.y;

class Pen {
  readonly context: CanvasRenderingContext2D;
  readonly ink: string;
  readonly paper: string;
  readonly #frame: Frame;
  readonly #taken: DOMRect[] = [];

  constructor(canvas: HTMLCanvasElement, frame: Frame) {
    fitCanvas(canvas, frame.camera);
    this.context = canvas.getContext("2d") as CanvasRenderingContext2D;
    this.context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    this.context.clearRect(0, 0, frame.camera.width, frame.camera.height);
    Object.assign(this.context, { lineJoin: "round", lineCap: "round", textBaseline: "middle" });
    ({ color: this.ink, backgroundColor: this.paper } = getComputedStyle(canvas.parentElement ?? canvas));
    this.#frame = frame;
  }

  at = (row: number): Point => placeOf(this.#frame.xy, row, this.#frame.camera);

  lines(paths: Point[][], { color = this.ink, alpha = 1, width = 1, dash = [] as number[] }): void {
    const { context } = this;
    Object.assign(context, { strokeStyle: color, globalAlpha: alpha, lineWidth: width });
    context.setLineDash(dash);
    for (const path of paths) {
      context.beginPath();
      for (const point of path) context.lineTo(...point);
      context.stroke();
    }
    context.setLineDash([]);
    context.globalAlpha = 1;
  }

  dot(row: number, radius: number, ring: string, ringWidth = 1.5): void {
    const { context } = this;
    Object.assign(context, {
      fillStyle: this.#frame.marks.colorAt(row),
      strokeStyle: ring,
      lineWidth: ringWidth,
    });
    context.beginPath();
    context.arc(...this.at(row), radius, 0, 2 * Math.PI);
    context.fill();
    context.stroke();
  }

  /** Keeps later text off a point. */
  spare(row: number, radius: number): void {
    const [x, y] = this.at(row);
    this.#taken.push(new DOMRect(x - radius, y - radius, 2 * radius, 2 * radius));
  }

  /** Writes `gap` pixels from a point, on the first side that is free, or else not at all. */
  text(whole: string, row: number, gap: number, weight = 400): void {
    const { context } = this;
    const { width: right, height: bottom } = this.#frame.camera;
    const text = whole.length > mostLetters ? `${whole.slice(0, mostLetters - 1)}…` : whole;
    const [x, y] = this.at(row);
    if (x < 0 || x > right || y < 0 || y > bottom) return;
    context.font = `${weight} 12px ${font}`;
    const { width } = context.measureText(text);
    const middle = Math.max(2, Math.min(x - width / 2, right - width - 2));
    const box = [
      new DOMRect(middle, y - gap - textHeight, width, textHeight),
      new DOMRect(x + gap + 1, y - textHeight / 2, width, textHeight),
      new DOMRect(x - gap - 1 - width, y - textHeight / 2, width, textHeight),
      new DOMRect(middle, y + gap, width, textHeight),
    ].find((side) => side.x > 0 && side.right < right && this.#taken.every((other) => apart(side, other)));
    if (!box) return;
    this.#taken.push(new DOMRect(box.x - textMargin, box.y, box.width + 2 * textMargin, box.height));
    Object.assign(context, { fillStyle: this.ink, strokeStyle: this.paper, lineWidth: 3.5 });
    context.strokeText(text, box.x, box.y + Math.ceil(textHeight / 2));
    context.fillText(text, box.x, box.y + Math.ceil(textHeight / 2));
  }
}

export function drawUnder(canvas: HTMLCanvasElement, frame: Frame): void {
  const pen = new Pen(canvas, frame);
  const { edges, chosen } = frame.marks;
  pen.lines(
    edges.map((ends) => ends.map(pen.at)),
    { alpha: chosen === undefined ? 0.14 : 0.05 },
  );
}

export function drawOver(canvas: HTMLCanvasElement, frame: Frame): void {
  const pen = new Pen(canvas, frame);
  const { chosen, linked, similar, missing, walks, hovered, named, ringed, captions, lasso, nameAt } =
    frame.marks;
  const radius = Math.max(frame.radius, 3.5);
  const related = walks.length > 0 ? walks.flat() : [...similar, ...missing, ...linked];
  for (const row of ringed) pen.dot(row, Math.max(frame.radius, 2.5), pen.ink, 0.75);
  if (chosen !== undefined) {
    const spokes = (rows: number[]) => rows.map((row) => [pen.at(chosen), pen.at(row)]);
    if (walks.length === 0) {
      pen.lines(spokes(linked), { alpha: linked.length > mostRelated ? 0.2 : 0.45 });
      pen.lines(spokes(missing), { alpha: 0.8, width: 1.5, dash: [2, 5] });
    }
    for (const [at, walk] of walks.entries()) {
      // Side by side, so that walks which share an edge all show.
      const path = walk.map(pen.at).map(([x, y]): Point => [x + 2 * (at - 1), y + 2 * (at - 1)]);
      pen.lines([path], { color: walkColors[at], width: 2 });
    }
    for (const row of related) pen.dot(row, radius, pen.paper, 1);
    if (walks.length === 0) for (const row of similar) pen.dot(row, radius + 1, pen.ink);
  }
  const foremost = [...new Set([hovered, chosen])].filter((row) => row !== undefined);
  for (const row of foremost) pen.dot(row, radius + 2.5, pen.ink, 2.5);
  for (const row of foremost) pen.text(nameAt(row), row, radius + 5, 700);
  const others = [...new Set(chosen === undefined ? named : related.slice(0, mostRelated))].filter(
    (row) => !foremost.includes(row),
  );
  const writeName = (row: number) => pen.text(nameAt(row), row, radius + 2);
  const leading = others.splice(0, chosen === undefined ? hubsAlwaysNamed : 0);
  for (const row of leading) pen.spare(row, radius - 2);
  for (const row of leading) writeName(row);
  for (const row of others) pen.spare(row, radius - 2);
  for (const row of others) writeName(row);
  // Beside the group's middle, since a caption on top would hide all of a small group.
  for (const { name, row } of captions) pen.text(name, row, radius, 600);
  pen.lines([[...lasso, ...lasso.slice(0, 1)]], { width: 1.5, dash: [5, 5] });
}
