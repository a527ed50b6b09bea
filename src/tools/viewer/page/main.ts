import { element, pageData, setText } from '../../page-kit/dom.js';
import type { ViewData, ViewUpdate } from '../view-data.js';
import { App } from './app.js';
import './no-eval.js';
import './viewer.css';

const POLL_MS = 300;
const STOPPED = 'tickfall view has stopped, so this page no longer follows the file. Start it again.';

const alert = document.body.appendChild(element('p', { role: 'alert', class: 'alert', hidden: '' }));
/** Each message stays until its own cause is gone. */
const messages = { file: '', control: '' };

function complain(cause: keyof typeof messages, message: string): void {
  messages[cause] = message;
  setText(alert, `${messages.file}\n${messages.control}`.trim());
  alert.hidden = alert.textContent === '';
}

function failureOf(work: Promise<void>): Promise<string> {
  return work.then(
    () => '',
    (error: Error) => error.message,
  );
}

async function run(work: Promise<void>): Promise<void> {
  complain('control', await failureOf(work));
}

/** After a mistake, the last scenario that worked stays on show. */
async function follow(app: App): Promise<void> {
  let [version, loadFailure] = ['', ''];
  for (;;) {
    const update: ViewUpdate = await fetch(`scenario?${version}`)
      .then((response) => response.json())
      .catch(() => ({ version, mistake: STOPPED }));
    if (update.view) {
      loadFailure = await failureOf(app.load(update.view));
      complain('control', '');
    }
    version = update.version;
    complain('file', update.mistake || loadFailure);
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
}

try {
  const [app, data] = [new App(run), pageData<ViewData | null>()];
  if (data) run(app.load(data));
  else follow(app);
} catch (error) {
  complain('file', (error as Error).message);
}
