import { groups } from "../state/colors.js";
import { shownAmong } from "../state/columns.js";
import { surface } from "./gestures.js";
import { font } from "./marks.js";
import { layers } from "./painter.js";
import { size } from "./scene.js";

const [columnWidth, rowHeight, margin] = [190, 20, 16];

/** The map as it is on screen, above its legend, as a PNG. */
export function picture(): Promise<Blob> {
  const [width, height] = size.value;
  const listed = groups.value.filter(({ rows }) => shownAmong(rows).length > 0);
  const columns = Math.max(1, Math.floor((width - margin) / columnWidth));
  const legendHeight = Math.ceil(listed.length / columns) * rowHeight + margin;
  const canvas = new OffscreenCanvas(width * devicePixelRatio, (height + legendHeight) * devicePixelRatio);
  const context = canvas.getContext("2d") as OffscreenCanvasRenderingContext2D;
  const { color: ink, backgroundColor: paper } = getComputedStyle(surface);
  context.scale(devicePixelRatio, devicePixelRatio);
  Object.assign(context, { fillStyle: paper, font: `12px ${font}`, textBaseline: "middle" });
  context.fillRect(0, 0, width, height + legendHeight);
  for (const layer of layers) context.drawImage(layer, 0, 0, width, height);
  for (const [at, { name, color }] of listed.entries()) {
    const x = margin + (at % columns) * columnWidth;
    const y = height + (Math.floor(at / columns) + 0.5) * rowHeight;
    context.fillStyle = color;
    context.fillRect(x, y - 5, 10, 10);
    context.fillStyle = ink;
    context.fillText(name, x + 16, y, columnWidth - 24);
  }
  return canvas.convertToBlob();
}
