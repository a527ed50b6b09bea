// One script serves every kind of report, so that the package holds one copy of Plot.

import { fitPage } from '../../fit/report/page/main.js';
import { element, pageData } from '../../page-kit/dom.js';
import type { ReportKind } from '../../page-kit/html.js';
import { runPage } from '../../run/report/page/main.js';
import { sweepPage } from '../../sweep/report/page/main.js';
import '../../page-kit/page/report.css';

/** Each takes the data that its command gave to `reportHtml`, and makes the page's heading and cards. */
const PAGES: Record<ReportKind, (data: never) => Node[] | Promise<Node[]>> = {
  run: runPage,
  sweep: sweepPage,
  fit: fitPage,
};

async function show({ kind, data }: { kind: ReportKind; data: { name: string } }): Promise<void> {
  document.title = `${data.name} · tickfall ${kind}`;
  document.body.prepend(element('main', {}, ...(await PAGES[kind](data as never))));
}

show(pageData());
