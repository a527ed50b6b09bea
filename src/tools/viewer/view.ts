import { checkOutputs, writeWhole } from '../../core/files/pending-file.js';
import { checked, functionSchema, integerIn, mapping, text, ticksSchema } from '../../core/schema.js';
import { rowSchema } from '../../formats/scenario/sweep/schema.js';
import { htmlPathSchema, pageHtml } from '../page-kit/html.js';
import { readView, type ViewChoice } from './read-view.js';
import { ViewServer } from './server.js';
import { WatchedFiles } from './watch.js';

export const DEFAULT_VIEW_PORT = 8425;

export interface ServeViewOptions extends ViewChoice {
  /** On 127.0.0.1. With 0 it takes any that is free. */
  readonly port?: number;
  /** Called with a sentence each time that the scenario is read again. */
  readonly onNotice?: (notice: string) => void;
}

export interface Viewer {
  readonly url: string;
  close(): Promise<void>;
}

export interface ExportViewOptions extends ViewChoice {
  /** The .html file to write. */
  readonly html: string;
}

const fileSchema = text("Use the path of a scenario's file.");
const choice = { row: rowSchema.optional(), ticks: ticksSchema.optional() };
const serveSchema = mapping({ ...choice, port: integerIn(0, 65_535).optional(), onNotice: functionSchema.optional() });
const exportSchema = mapping({ ...choice, html: htmlPathSchema });

export interface ExportViewResult {
  readonly html: string;
  readonly bytes: number;
}

/** Serves a page that runs a scenario, and follows its files as they are saved. */
export async function serveView(file: string, options: ServeViewOptions = {}): Promise<Viewer> {
  const { port = DEFAULT_VIEW_PORT } = checked(serveSchema, options);
  let files = new WatchedFiles();
  const server = new ViewServer(await readView(checked(fileSchema, file, 'file'), options, files));
  const url = await server.listen(port);
  const closing = new AbortController();
  const following = (async () => {
    while (await files.changed(closing.signal)) {
      files = new WatchedFiles();
      try {
        server.publish(await readView(file, options, files));
      } catch (error) {
        server.mistake = (error as Error).message;
      }
      options.onNotice?.(server.mistake || `Read ${file} again.`);
    }
  })();
  const close = async () => {
    closing.abort();
    await Promise.all([following, server.close()]);
  };
  return { url, close };
}

/** Writes that page as one file, which works offline. */
export async function exportView(file: string, options: ExportViewOptions): Promise<ExportViewResult> {
  const { html } = checked(exportSchema, options);
  const files = new Set<string>();
  const page = Buffer.from(pageHtml('viewer', await readView(checked(fileSchema, file, 'file'), options, files)));
  checkOutputs([...files], [['html', html]]);
  writeWhole(html, page);
  return { html, bytes: page.length };
}
