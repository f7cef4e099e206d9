// The page's decisions that need no browser.
import { expect, test } from "@playwright/test";
import { insideOf } from "../../web/src/map/lasso.ts";

test("a lasso holds what its line goes round, however unevenly it was drawn", () => {
  // Three sides of a square in one move each, the fourth in 280, and then on past the start.
  const slow = Array.from({ length: 280 }, (_, at) => [0, 100 - at / 2.8]);
  const isInside = insideOf([[0, 0], [100, 0], [100, 100], ...slow, [0, 0], [50, 10], [40, 60]]);
  for (let x = -9.5; x < 110; x += 7) {
    for (let y = -9.5; y < 110; y += 7) expect(isInside([x, y])).toBe(x > 0 && x < 100 && y > 0 && y < 100);
  }
});
