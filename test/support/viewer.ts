import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { exportView } from 'tickfall/node';
import { openPage } from './needs.ts';

export const HOSTILE = `</script><img src=x onerror=alert(1)><!--'"&`;

/** Waits until the page has done all that it was asked to. */
export async function settled(page) {
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
  await page.waitForSelector('main[aria-busy=false]');
}

export async function shown(page) {
  await settled(page);
  return { tick: Number((await page.textContent('#tick')).replaceAll(',', '')), hash: await page.textContent('#hash') };
}

/** Presses a button that copies, and returns what it copied. */
export async function copied(page, name) {
  await page.evaluate(() => navigator.clipboard.writeText(''));
  await page.getByRole('button', { name, exact: true }).click();
  return clipboardOf(page);
}

export async function clipboardOf(page) {
  let text = '';
  while (text === '') text = await page.evaluate(() => navigator.clipboard.readText());
  return text;
}

/** Counts the pixels of the scene that are white, orange, red, green and turquoise. */
export async function coloursOf(page) {
  await settled(page);
  return page.evaluate(async () => {
    const canvas = document.querySelector('canvas');
    // WebGL's picture can be read only in the frame that draws it, and these two turns of the camera cancel.
    await new Promise((resolve) => requestAnimationFrame(resolve));
    for (const key of ['ArrowLeft', 'ArrowRight'])
      canvas.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true }));
    await new Promise((resolve) => requestAnimationFrame(resolve));
    const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
    copy.drawImage(canvas, 0, 0);
    const { data } = copy.getImageData(0, 0, canvas.width, canvas.height);
    const counts = { white: 0, orange: 0, green: 0, red: 0, turquoise: 0 };
    for (let at = 0; at < data.length; at += 4) {
      const [red, green, blue] = data.subarray(at, at + 3);
      if (Math.min(red, green, blue) > 250) counts.white++;
      else if (red > 2 * Math.max(green, blue)) counts.red++;
      else if (red > green && green > blue + 30) counts.orange++;
      else if (green > 1.3 * Math.max(red, blue)) counts.green++;
      else if (Math.min(green, blue) > 3 * red && green > blue) counts.turquoise++;
    }
    return counts;
  });
}

/** As one file, paused at tick 0. */
export async function openView(context, file, folder, { row, beforeLoad } = {}) {
  const { html } = await exportView(file, { html: join(folder, 'page.html'), row });
  const opened = await openPage(context, `${pathToFileURL(html)}#tick=0`, beforeLoad);
  await settled(opened.page);
  return opened;
}
