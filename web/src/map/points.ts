// The points of the map, drawn by regl-scatterplot.
import createScatterplot, { createRegl, createSpatialIndex } from "regl-scatterplot";
import { type Camera, fitCanvas } from "./camera.js";

export interface PointScene {
  xy: Float32Array;
  /** The rows to draw, back to front. */
  drawn: number[];
  /** Each row's place in `colors`. */
  places: Uint8Array;
  colors: string[];
  /** Draws one point in this many. */
  stride: number;
  radius: number;
  opacity: number;
}

export type DrawPoints = (scene: PointScene, camera: Camera) => Promise<void>;

/**
 * The library's own renderer wakes on every frame and reads each picture back from the graphics card,
 * which stalls the page where WebGL runs in software. This one draws when asked, straight to the screen.
 */
function directRenderer(canvas: HTMLCanvasElement) {
  const regl = createRegl(canvas);
  const renderer = {
    canvas,
    regl,
    isSupported: true,
    drawFrame: () => {},
    onFrame(draw: () => void) {
      renderer.drawFrame = draw;
    },
    refresh: () => regl.poll(),
    render(draw: () => void) {
      regl.clear({ color: [0, 0, 0, 0] });
      draw();
    },
  };
  return renderer;
}

/** Undefined in a browser without WebGL. Wait for one drawing to end before the next. */
export function pointDrawer(canvas: HTMLCanvasElement): DrawPoints | undefined {
  const context = canvas.getContext("webgl", { antialias: false, depth: false, preserveDrawingBuffer: true });
  if (!context?.getExtension("OES_texture_float")) return undefined;
  const renderer = directRenderer(canvas);
  const unseen = document.createElement("div");
  const plot = createScatterplot({
    renderer: renderer as never,
    canvas: document.createElement("canvas"),
    width: 1,
    height: 1,
    lassoInitiatorParentElement: unseen,
    lassoLongPressIndicatorParentElement: unseen,
    pointScaleMode: "constant",
    colorBy: "valueA",
    syncEvents: true,
  });
  // The camera finds points, so the library need not index them again on each frame of an animation.
  const noIndex = createSpatialIndex([[0, 0]], false);
  const points: number[][] = [];
  let shown: PointScene | undefined;

  return async (scene, camera) => {
    const { xy, drawn: rows, places, colors, stride } = scene;
    const { width, height, scale, x, y } = camera;
    const options = { spatialIndex: await noIndex, zDataType: "categorical" } as const;
    let drawn: Promise<void> | undefined;
    if (xy !== shown?.xy || rows !== shown.drawn || places !== shown.places || stride !== shown.stride) {
      points.length = Math.ceil(rows.length / stride);
      for (let at = 0; at < points.length; at++) {
        const row = rows[at * stride] ?? 0;
        points[at] ??= [0, 0, 0];
        const point = points[at] as number[];
        point[0] = xy[2 * row] ?? 0;
        point[1] = xy[2 * row + 1] ?? 0;
        point[2] = places[row] ?? 0;
      }
      drawn = plot.draw(points, options);
    }
    const [zoom, right, up] = [scale, x - width / 2, height / 2 - y].map((pixels) => pixels / (height / 2));
    await plot.set({
      width,
      height,
      cameraView: Float32Array.of(
        ...([zoom, 0, 0, 0, 0, zoom, 0, 0, 0, 0, 1, 0, right, up, 0, 1] as number[]),
      ),
      pointColor: colors,
      pointSize: 2 * scene.radius,
      opacity: scene.opacity,
    });
    fitCanvas(canvas, camera);
    renderer.refresh();
    renderer.drawFrame();
    // With no points, the library leaves the last picture standing.
    if (rows.length === 0) renderer.render(() => {});
    shown = scene;
    await drawn;
  };
}
