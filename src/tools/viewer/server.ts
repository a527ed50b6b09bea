// Serves one page, and one scenario as it was last saved. No request ever names a file.
// Pages poll, because a browser keeps only six connections to a host open, and a stream would hold one for each tab.

import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { InputError } from '../../core/errors.js';
import { pageHtml } from '../page-kit/html.js';
import type { ViewData, ViewUpdate } from './view-data.js';

const LOOPBACK = '127.0.0.1';
/** Any other host name may be DNS rebinding by another site. Any port is allowed, for the sake of SSH tunnels. */
const OWN_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;

const HEADERS = {
  'Cache-Control': 'no-store',
  'Cross-Origin-Resource-Policy': 'same-origin',
  'X-Content-Type-Options': 'nosniff',
  'X-Frame-Options': 'DENY',
};

const LISTEN_FAULTS: Readonly<Record<string, string>> = {
  EADDRINUSE: 'is taken by another program, perhaps another tickfall view',
  EACCES: 'is not for this user',
};

export class ViewServer {
  /** What is wrong with the file now. Pages go on showing the last scenario that worked. */
  mistake = '';
  private readonly html = pageHtml('viewer', null);
  private readonly server: Server = createServer((request, response) => this.answer(request, response));
  private version = randomUUID();

  constructor(private view: ViewData) {}

  /** Returns the URL. */
  async listen(port: number): Promise<string> {
    try {
      await once(this.server.listen(port, LOOPBACK), 'listening');
    } catch (error) {
      const { code = 'it failed' } = error as NodeJS.ErrnoException;
      const fault = LISTEN_FAULTS[code] ?? `cannot be opened: ${code}`;
      throw new InputError(`${port} ${fault}. Choose another port, or 0 for any that is free.`, { field: ['port'] });
    }
    return `http://${LOOPBACK}:${(this.server.address() as AddressInfo).port}/`;
  }

  publish(view: ViewData): void {
    Object.assign(this, { view, version: randomUUID(), mistake: '' });
  }

  async close(): Promise<void> {
    const closed = new Promise((resolve) => this.server.close(resolve));
    this.server.closeAllConnections();
    await closed;
  }

  private answer({ method, url = '', headers }: IncomingMessage, response: ServerResponse): void {
    const start = (status: number, type = 'text/plain') =>
      response.writeHead(status, { ...HEADERS, 'Content-Type': `${type}; charset=utf-8` });
    const [path, knownVersion] = url.split('?');
    if (!OWN_HOST.test(headers.host ?? '')) start(403).end(`Open this page at ${LOOPBACK} or localhost.\n`);
    else if (method !== 'GET' && method !== 'HEAD') start(405).end('This server only gives out its page.\n');
    else if (path === '/') start(200, 'text/html').end(this.html);
    else if (path !== '/scenario') start(404).end('There is no such page.\n');
    else {
      const { version, view, mistake } = this;
      const update: ViewUpdate = { version, mistake, view: knownVersion === version ? undefined : view };
      start(200, 'application/json').end(JSON.stringify(update));
    }
  }
}
