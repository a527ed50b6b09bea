import { element, pageData } from '../../page-kit/dom.js';
import type { ViewData, ViewUpdate } from '../view-data.js';
import { App } from './app.js';
import './no-eval.js';
import './viewer.css';

const alert = document.body.appendChild(element('p', { role: 'alert', class: 'alert', hidden: '' }));

function complain(message: string): void {
  Object.assign(alert, { textContent: message, hidden: message === '' });
}

function run(work: Promise<void>): Promise<void> {
  return work.then(
    () => complain(''),
    (error: Error) => complain(error.message),
  );
}

/** After an error, the last scenario that worked stays on show. */
function follow(app: App): void {
  const updates = new EventSource('scenario');
  let loading = Promise.resolve();
  updates.addEventListener('message', ({ data }) => {
    const update: ViewUpdate = JSON.parse(data);
    loading = loading.then(() => ('error' in update ? complain(update.error) : run(app.load(update))));
  });
  updates.addEventListener('error', () => {
    updates.close();
    complain('tickfall view has stopped, so this page no longer follows the file. Start it again, and reload.');
  });
}

try {
  const [app, data] = [new App(run), pageData<ViewData | null>()];
  if (data) run(app.load(data));
  else follow(app);
} catch (error) {
  complain((error as Error).message);
}
