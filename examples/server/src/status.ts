// The line under the court, which says how the page stands with the server.
import type { Connection } from './connection.js';

/** A server that has been silent for this long is taken to hang. It sends 20 frames a second. */
const PATIENCE_MS = 2000;

const line = document.getElementById('status') as HTMLElement;

export function showTrouble(text: string): void {
  line.textContent = text;
  line.className = 'trouble';
}

/** Describes the server's silence, if it has been too long. */
export function silenceSince(heardAtMs: number): string | undefined {
  const silentMs = performance.now() - heardAtMs;
  if (silentMs < PATIENCE_MS) return undefined;
  return `The server has not answered for ${Math.floor(silentMs / 1000)} s. The game goes on when it does.`;
}

/** Says why the game cannot be played now, if it cannot. */
export function troubleOf({ isOpen, heardAtMs }: Connection): string | undefined {
  if (isOpen) return silenceSince(heardAtMs);
  return 'The connection is lost. Reload to join again. If the server has stopped, start it first: the scores then begin at 0.';
}

export function showStatus(connection: Connection): void {
  const trouble = troubleOf(connection);
  const { world, confirmedTick, confirmedHash, corrections } = connection.predictor;
  const agreement = confirmedHash === connection.serverHash ? 'equals' : 'differs from';
  line.className = trouble ? 'trouble' : '';
  line.textContent =
    trouble ??
    `Tick ${confirmedTick}: hash ${confirmedHash} ${agreement} the server's. Balls: ${world.entities.length}. ` +
      `Ticks ahead: ${world.tick - confirmedTick}. Corrections: ${corrections}. Desyncs: ${connection.desyncs}.`;
}
