// The demo at other widths and in the dark.
import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";
import { edgeFile, file, nodeFile, test } from "./demo-page.js";

/** No two of its nodes have the same neighbours, so none hides another on the map, as a clique's would. */
const ring = Array.from({ length: 24 }, (_, node) => [`c${node}`, `c${(node + 1) % 24}`]);

for (const width of [1280, 900, 360]) {
  test(`a node that is found on a zoomed map is in sight, with its details, at ${width} pixels`, async ({
    demo,
    page,
  }) => {
    await page.setViewportSize({ width, height: 720 });
    await demo.trainOn(edgeFile("ring.csv", ring));
    for (let step = 0; step < 5; step++) await demo.button("Zoom in").click();
    await demo.find("c3");
    await expect(demo.details).toBeFocused();
    await expect(demo.details.getByText("Most similar")).toBeInViewport();
    const [map, card] = [await demo.map.boundingBox(), await demo.details.boundingBox()];
    const bottom = width < 1100 ? Math.min(card.y, map.y + map.height) : map.y + map.height;
    await page.keyboard.press("Escape");
    await expect(demo.field("Find a node")).toBeFocused();
    await expect(async () => {
      await page.mouse.click(map.x + map.width / 2, (Math.max(map.y, 0) + bottom) / 2);
      await expect(demo.details.getByRole("heading").first()).toHaveText("c3", { timeout: 500 });
    }).toPass({ timeout: 30_000 });
  });
}

for (const [colorScheme, width] of [
  ["light", 1280],
  ["dark", 360],
]) {
  test(`axe finds no fault, and nothing overflows, in ${colorScheme} at ${width} pixels`, async ({
    demo,
    page,
  }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    const check = async () => {
      const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
      expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
    };
    await check();
    await demo.choose([edgeFile(), nodeFile()]);
    await demo.set({ Epochs: 1, Dimensions: 16 });
    await check();
    await demo.train();
    await demo.button("Compare p and q").click();
    await demo.button("Use p 0.25 and q 0.25").click();
    await demo.button("Filter").click();
    await demo.find("a0");
    await demo.field("Show sample walks").check();
    await page.getByText("Repeat this run").click();
    await check();
    await demo.choose(file("bad.txt", "a b 1\nb c x\n"));
    await page.getByRole("alert").waitFor();
    await check();
  });
}
