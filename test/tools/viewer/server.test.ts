import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { serveView } from 'tickfall/node';
import { expect, onTestFinished, test } from 'vitest';
import { packed, packedWithin } from '../../../dist/src/tools/page-kit/html.js';
import { folderWith, tickfall } from '../../support/command.ts';
import { gzipped, sponge, zip } from '../../support/map-files.ts';
import { started, until } from '../../support/sweeps.ts';

const SCENARIO = { entities: [{ position: [0, 9, 0] }] };

test('it gives out its page and its scenario, to its own host, and nothing else', async (context) => {
  const { url, close } = await serveView(join(folderWith({ 's.json': SCENARIO }), 's.json'), { port: 0 });
  context.onTestFinished(close);
  const { hostname, port } = new URL(url);
  const statusOf = async (path, host = `localhost:${port}`, method = 'GET') => {
    const [response] = await once(request({ hostname, port, path, method, headers: { host } }).end(), 'response');
    return response.destroy().statusCode;
  };
  const paths = ['/', '/scenario', '/s.json', '/../package.json', '//', '/%2e%2e/s.json'];
  expect([hostname, ...(await Promise.all(paths.map((path) => statusOf(path))))]).toEqual([
    '127.0.0.1',
    200,
    200,
    404,
    404,
    404,
    404,
  ]);
  for (const host of ['other.example', `localhost.other.example:${port}`])
    expect(await statusOf('/scenario', host)).toBe(403);
  expect(await statusOf('/', undefined, 'POST')).toBe(405);
});

test('the command says where it is, says when its port is taken, and stops on Ctrl-C', async () => {
  const folder = folderWith({ 's.json': SCENARIO });
  const first = started('view s.json --port 0 --json', folder);
  await until(() => expect(first.output).toContain('\n'));
  const { port } = new URL(JSON.parse(first.output).url);
  expect(tickfall(`view s.json --port ${port}`, folder)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(`--port: ${port} is taken`),
  });
  first.child.kill('SIGINT');
  expect(await first.ended).toBe(130);
});

test.each([
  [{ entities: [{}] }, '', 's.json:1: entities[0].position: is missing'],
  [{ entities: [{ position: [0, 0, 0], count: 1_000_001 }] }, '', 'a page holds at most 1,000,000 entities'],
  [
    { world: { ground: 9 }, entities: [{ position: { min: [0, 0, 0], max: [1, 1, 1] } }] },
    '--html page.html',
    's.json:1: entities[0].position: 50,000 tries found no place',
  ],
  [SCENARIO, '--html s.json', '--html: cannot be "s.json"'],
  [SCENARIO, '--row 1', 'the scenario has no sweep'],
])('mistake %# is refused', (scenario, flags, message) => {
  expect(tickfall(`view s.json ${flags}`, folderWith({ 's.json': scenario }))).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(message),
  });
});

test("a page's data is packed only if it fits", () => {
  const bytes = Uint8Array.from({ length: 1000 }, (_, index) => index * index);
  const text = packed(bytes);
  expect([packedWithin(bytes, text.length), packedWithin(bytes, text.length - 1)]).toEqual([text, undefined]);
});

test.each(['maps.zip', 'maps.zip/a.schem'])('it follows the archive behind %s', async (file) => {
  const zipOf = async (block) => zip({ 'a.schem': await gzipped(sponge([1, 1, 1], () => block)) });
  const scenario = { ...SCENARIO, world: { import: [{ file }] } };
  const folder = folderWith({ 's.json': scenario, 'maps.zip': await zipOf('stone') });
  const notices = [];
  const viewer = await serveView(join(folder, 's.json'), { port: 0, onNotice: (notice) => notices.push(notice) });
  onTestFinished(viewer.close);
  writeFileSync(join(folder, 'maps.zip'), await zipOf('oak_planks'));
  await until(() => expect(notices).toEqual([expect.stringMatching(/^Read .* again/)]));
});
