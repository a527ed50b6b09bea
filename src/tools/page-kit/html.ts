// A page as one file: its bundle from the build, its data, and a policy that lets it load nothing else.

import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { deflateSync } from 'node:zlib';
import { text } from '../../core/schema.js';
import { shippedFile } from '../../core/shipped.js';
import { PAGE_DATA_ID } from './data-id.js';

const HTML_REMEDY = 'Use the path of an .html file.';
export const htmlPathSchema = text(HTML_REMEDY).regex(/\.html?$/i, { error: HTML_REMEDY });

const bundleOf = (name: string) => readFileSync(shippedFile(`dist/src/tools/page-kit/${name}`), 'utf8');

/** Deflates bytes and encodes them in base64, for a page's data. */
export function packed(bytes: NodeJS.ArrayBufferView): string {
  return deflateSync(bytes).toString('base64');
}

/** Like `packed`, but returns undefined if the text would be longer than `characters`, without making it. */
export function packedWithin(bytes: NodeJS.ArrayBufferView, characters: number): string | undefined {
  const deflated = deflateSync(bytes);
  return 4 * Math.ceil(deflated.length / 3) <= characters ? deflated.toString('base64') : undefined;
}

/** Users' text appears only in `data`. A page without data fetches it from its own server. */
export function pageHtml(page: 'viewer' | 'report', data: object | null): string {
  const script = bundleOf(`${page}.bundle.js`);
  const policy = [
    "default-src 'none'",
    `script-src 'sha256-${createHash('sha256').update(script).digest('base64')}' 'wasm-unsafe-eval'`,
    "style-src 'unsafe-inline'",
    'img-src data:',
    "base-uri 'none'",
    ...(data ? [] : ["connect-src 'self'"]),
  ];
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${policy.join('; ')}">
<title>tickfall</title>
<link rel="icon" href="data:,">
<style>${bundleOf(`${page}.bundle.css`)}</style>
</head>
<body>
<noscript>This page needs JavaScript.</noscript>
<script type="application/json" id="${PAGE_DATA_ID}">${JSON.stringify(data).replaceAll('<', '\\u003c')}</script>
<script>${script}</script>
</body>
</html>
`;
}

/** Each has a page in src/tools/reports/page/main.ts. */
export type ReportKind = 'run' | 'sweep' | 'fit';

/** `name` is for the page's title. */
export function reportHtml(kind: ReportKind, data: { readonly name: string }): Uint8Array {
  return Buffer.from(pageHtml('report', { kind, data }));
}
