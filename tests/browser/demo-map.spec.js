import { expect } from "@playwright/test";
import { edgeFile, rowsOf, test } from "./demo-page.js";

/** Where the picture has solid pixels of a colour, above `bottom`: their number, middle and bounds. */
function patchOf(page, png, color, bottom = Infinity) {
  return page.evaluate(
    async ([base64, color, bottom]) => {
      const image = await createImageBitmap(
        new Blob([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))]),
      );
      const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
      context.drawImage(image, 0, 0);
      const { data } = context.getImageData(0, 0, image.width, Math.min(bottom, image.height));
      const spots = [];
      for (let at = 0; at < data.length / 4; at++) {
        const matches = color.every((part, channel) => Math.abs(data[4 * at + channel] - part) < 2);
        if (matches) spots.push({ x: at % image.width, y: Math.floor(at / image.width) });
      }
      const [xs, ys] = [spots.map(({ x }) => x), spots.map(({ y }) => y)];
      return { spots, left: Math.min(...xs), right: Math.max(...xs), top: ys[0], bottom: ys.at(-1) };
    },
    [png.toString("base64"), color, bottom],
  );
}

/** Trains, and gives the ids of the second cluster with a way to find its colour on screen. */
async function secondCluster(demo) {
  await demo.trainOn(edgeFile());
  const [header, ...rows] = rowsOf((await demo.save("Save table")).text);
  expect(header).toEqual(["node", "cluster", "x", "y"]);
  const swatch = demo.list("Legend").nth(1).locator(".swatch");
  const color = (await swatch.evaluate((dot) => dot.style.background)).match(/\d+/g).map(Number);
  const ids = rows.filter(([, cluster]) => cluster === "2").map(([id]) => id);
  expect(ids).toHaveLength(8);
  return { ids, color, rows, find: async () => patchOf(demo.page, await demo.map.screenshot(), color) };
}

test("a click picks the node that is drawn there, after a pan and a zoom too", async ({ demo, page }) => {
  const { ids, find } = await secondCluster(demo);
  const before = await find();
  await demo.button("Zoom out").click();
  await expect.poll(async () => (await find()).left).not.toBe(before.left);
  const zoomed = await find();
  const box = await demo.map.boundingBox();
  await page.mouse.move(box.x + 5, box.y + 5);
  await page.mouse.down();
  await page.mouse.move(box.x + 45, box.y + 5, { steps: 2 });
  await page.mouse.up();
  await expect.poll(async () => Math.abs((await find()).left - zoomed.left - 40)).toBeLessThan(2);
  await demo.map.click({ position: (await find()).spots[0] });
  expect(ids).toContain(await demo.details.getByRole("heading").first().textContent());
  // The details take no room from the map, so nothing moves.
  expect(await demo.map.boundingBox()).toEqual(box);
});

test("a lasso lists and saves the nodes inside it", async ({ demo, page }) => {
  const { ids, find } = await secondCluster(demo);
  const { left, right, top, bottom } = await find();
  await demo.button("Lasso").click();
  const { x, y } = await demo.map.boundingBox();
  await page.mouse.move(x + left - 8, y + top - 8);
  await page.mouse.down();
  await page.mouse.move(x + right + 8, y + top - 8);
  await page.mouse.move(x + right + 8, y + bottom + 8);
  await page.mouse.move(x + left - 8, y + bottom + 8);
  await page.mouse.up();
  await expect(demo.list("Members")).toHaveText(ids);
  expect(rowsOf((await demo.save("Save group")).text).map(([id]) => id)).toEqual(["node", ...ids]);
});

test("the saved picture shows the points, and PCA and degrees change the map", async ({ demo, page }) => {
  const { color, rows, find } = await secondCluster(demo);
  const { height } = await demo.map.boundingBox();
  const saved = await patchOf(page, (await demo.save("Save map")).buffer, color, height);
  expect(saved.spots.length).toBeGreaterThan(100);
  expect(Math.abs(saved.left - (await find()).left)).toBeLessThan(2);
  await demo.field("PCA").check();
  await demo.settled();
  expect(rowsOf((await demo.save("Save table")).text)[1].slice(2)).not.toEqual(rows[0].slice(2));
  await demo.field("Colour by").selectOption("Degree");
  await expect(demo.list("Legend")).toHaveText(["Degree 7 (18)", "Degree 8 (6)"]);
  await expect.poll(async () => (await find()).spots.length).toBe(0);
});

test("nothing is drawn once the map has settled", async ({ demo, page }) => {
  await page.evaluate(() => {
    const { drawArrays } = WebGLRenderingContext.prototype;
    globalThis.draws = 0;
    WebGLRenderingContext.prototype.drawArrays = function (...args) {
      globalThis.draws++;
      drawArrays.apply(this, args);
    };
  });
  await secondCluster(demo);
  const draws = await page.evaluate(() => globalThis.draws);
  expect(draws).toBeGreaterThan(0);
  await page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 500)));
  expect(await page.evaluate(() => globalThis.draws)).toBe(draws);
});

test("the keyboard alone goes from a sample to a node's details", async ({ demo, page }) => {
  const tabTo = async (target) => {
    for (let presses = 0; presses < 40; presses++) {
      if (await target.evaluate((element) => element === document.activeElement)) return;
      await page.keyboard.press("Tab");
    }
    throw new Error(`Tab never reached ${target}.`);
  };
  await tabTo(demo.button("Les Misérables"));
  await page.keyboard.press("Enter");
  await expect(demo.button("Train")).toBeFocused();
  await page.keyboard.press("Enter");
  await demo.settled();
  await tabTo(demo.field("Find a node"));
  await page.keyboard.type("mme.");
  await page.keyboard.press("ArrowDown");
  const second = await page.getByRole("listbox").getByRole("option").nth(1).textContent();
  await page.keyboard.press("Enter");
  await expect(demo.details.getByRole("heading").first()).toHaveText(second);
  await expect(demo.details).toBeFocused();
  await page.keyboard.press("Escape");
  await expect(demo.details).toHaveCount(0);
  await tabTo(demo.map);
  const before = await demo.map.screenshot();
  await page.keyboard.press("ArrowLeft");
  await expect.poll(async () => (await demo.map.screenshot()).equals(before)).toBe(false);
});
