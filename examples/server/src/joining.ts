// Joins the room from a page, as the same player after a reload or the Back button.
import { Connection } from './connection.js';
import { showTrouble, silenceSince } from './status.js';

const SECRET_KEY = 'court secret';

export async function join(): Promise<Connection> {
  // The secret is stored only while the page is away, because a duplicated tab copies the storage.
  const secret = sessionStorage.getItem(SECRET_KEY) ?? crypto.randomUUID();
  sessionStorage.removeItem(SECRET_KEY);
  addEventListener('pagehide', () => sessionStorage.setItem(SECRET_KEY, secret));
  // Back can bring the page out of the browser's cache, with its socket closed.
  addEventListener('pageshow', ({ persisted }) => persisted && location.reload());

  const askedAtMs = performance.now();
  const watch = setInterval(() => {
    const silence = silenceSince(askedAtMs);
    if (silence) showTrouble(silence);
  }, 250);
  try {
    const connection = await Connection.open(location.origin, secret);
    addEventListener('pagehide', () => connection.room.leave(false));
    return connection;
  } catch (error) {
    showTrouble(`Could not join: ${(error as Error).message || 'the server cannot be reached'}. Reload to try again.`);
    throw error;
  } finally {
    clearInterval(watch);
  }
}
