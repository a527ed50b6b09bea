import { once } from 'node:events';
import { Command, Option } from 'commander';
import { grouped, printable } from '../core/words.js';
import { DEFAULT_VIEW_PORT, exportView, type ServeViewOptions, serveView } from '../tools/viewer/view.js';
import { numberFlag } from './flags.js';
import { report } from './layout.js';
import { longTask, notify, whileSaying } from './long-task.js';

export function viewCommand(): Command {
  return new Command('view')
    .description('watch a scenario in the browser')
    .argument('<file>', 'a scenario, in YAML or JSON')
    .addOption(
      new Option('--html <file>', 'write the page as one file that works offline, and do not serve it').conflicts(
        'port',
      ),
    )
    .option('--port <n>', `on 127.0.0.1; 0 takes any that is free (default: ${DEFAULT_VIEW_PORT})`, numberFlag)
    .option('--row <n>', "show one row of the scenario's sweep", numberFlag)
    .option('--ticks <n>', "the timeline's length, in place of the scenario's ticks", numberFlag)
    .action(async (file: string, { json, html, ...options }: ServeViewOptions & { json?: boolean; html?: string }) => {
      const reading = `Reading ${file}…`;
      if (html !== undefined) {
        const result = await whileSaying(reading, () => exportView(file, { ...options, html }));
        return report(result, json, ({ bytes }) => [
          `Wrote ${printable(html)}, of ${grouped(Math.ceil(bytes / 1000))} kB. Open it in a browser.`,
        ]);
      }
      const { url, close } = await whileSaying(reading, () => serveView(file, { ...options, onNotice: notify }));
      await longTask(async ({ signal }) => {
        report({ url }, json, () => [`Open ${url}`, 'The page follows the file as you save it. Ctrl-C stops.']);
        await once(signal, 'abort');
        await close();
        signal.throwIfAborted();
      }, 'the page no longer follows the file.');
    });
}
