// Serves the page and the room, to this computer alone. PORT=0 takes any free port.
import { readFile } from 'node:fs/promises';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { fileURLToPath } from 'node:url';
import { matchMaker, Server } from '@colyseus/core';
import { WebSocketTransport } from '@colyseus/ws-transport';
import { build } from 'esbuild';
import { CourtRoom } from './room.js';

const HOST = '127.0.0.1';
const LOCAL_NAME = /^(https?:\/\/)?(127\.0\.0\.1|localhost)(:\d+)?$/;

function fail(message: string): never {
  console.error(message);
  process.exit(2);
}

const port = Number(process.env.PORT ?? 2567);
if (!Number.isInteger(port) || port < 0 || port > 65_535) fail('PORT must be a whole number from 0 to 65535.');

const pathOf = (name: string) => fileURLToPath(new URL(name, import.meta.url));
const { outputFiles } = await build({ entryPoints: [pathOf('page.ts')], bundle: true, format: 'esm', write: false });
const assets = new Map([
  ['/', { type: 'text/html', body: await readFile(pathOf('index.html')) }],
  ['/page.js', { type: 'text/javascript', body: Buffer.from(outputFiles[0].contents) }],
]);

/** A page from elsewhere can reach loopback through its visitor's browser. */
function isLocal({ headers: { host = '', origin = host } }: IncomingMessage): boolean {
  return LOCAL_NAME.test(host) && LOCAL_NAME.test(origin);
}

const http = createServer((request, response) => {
  const asset = isLocal(request) ? assets.get(request.url?.split('?')[0] ?? '') : undefined;
  if (asset) response.writeHead(200, { 'content-type': `${asset.type}; charset=utf-8` }).end(asset.body);
  else response.writeHead(404).end();
});
http.once('error', ({ code, message }: NodeJS.ErrnoException) =>
  fail(code === 'EADDRINUSE' ? `Port ${port} is taken. Stop what uses it, or set PORT to another.` : message),
);
const transport = new WebSocketTransport({
  server: http,
  verifyClient: ({ req }: { req: IncomingMessage }) => isLocal(req),
});
const server = new Server({ transport, greet: false });
server.define('court', CourtRoom);
// A room is never closed, so no client may ask for one of its own.
matchMaker.controller.exposedMethods = ['joinOrCreate'];
await server.listen(port, HOST);
console.log(`Open http://${HOST}:${(http.address() as AddressInfo).port} in two windows.`);
