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

/** As one file, paused at tick 0. */
export async function openView(context, file, folder, { row, beforeLoad } = {}) {
  const { html } = await exportView(file, { html: join(folder, 'page.html'), row });
  const opened = await openPage(context, `${pathToFileURL(html)}#tick=0`, beforeLoad);
  await settled(opened.page);
  return opened;
}
