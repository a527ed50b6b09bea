// Checks of the layout of a report's page.
import { expect } from 'vitest';

const PHONE_PIXELS = 390;
const PATIENCE = { timeout: 20_000 };

const boxesOf = (page, selector) =>
  page.locator(selector).evaluateAll((all) =>
    all.map((each) => {
      const { left, right, top, bottom } = each.getBoundingClientRect();
      return { text: each.textContent, left, right, top, bottom };
    }),
  );

/** Leaves the page at a phone's width, where nothing may lie off the screen. */
export async function expectToFitPhone(page) {
  await page.setViewportSize({ width: PHONE_PIXELS, height: 800 });
  const outside = async () =>
    (await boxesOf(page, 'h1, p, td, button, select, svg')).filter(
      ({ left, right }) => left < 0 || right > PHONE_PIXELS,
    );
  await expect.poll(outside, PATIENCE).toEqual([]);
}

export async function expectLabelsApart(page, selector, count) {
  const boxes = await boxesOf(page, selector);
  const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  const covered = boxes.filter((box) => boxes.some((other) => other !== box && overlap(box, other)));
  expect([boxes.length, covered]).toEqual([count, []]);
}
