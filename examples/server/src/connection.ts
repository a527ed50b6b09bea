// A client, with no page: it joins the room, and keeps a predicted world in step with it.
import { Client, type Room } from 'colyseus.js';
import { createWorld } from 'tickfall';
import type { Action, Frame } from './game.js';
import { Predictor } from './predictor.js';
import type { Scores } from './room.js';

interface Snapshot {
  readonly player: number;
  readonly bytes: Uint8Array;
}

export class Connection {
  /** Holds back each input and ping, as a slow network would. */
  delayMs = 0;
  /** The server's hash at `predictor.confirmedTick`, and how often this client's has differed from it. */
  serverHash: string;
  desyncs = 0;
  /** When the last frame came, by `performance.now()`. */
  heardAtMs = performance.now();
  private isSyncing = false;
  private sent: Promise<void> = Promise.resolve();

  private constructor(
    readonly room: Room<Scores>,
    readonly predictor: Predictor,
  ) {
    this.serverHash = predictor.confirmedHash;
    room.onMessage('pong', (tick: number) => predictor.adjustLead(tick));
  }

  get isOpen(): boolean {
    return this.room.connection.isOpen;
  }

  /** Whoever joins with the same `secret` again is the same player. */
  static async open(url: string, secret: string = crypto.randomUUID()): Promise<Connection> {
    const world = await createWorld();
    const room = await new Client(url).joinOrCreate<Scores>('court', { secret });
    let connection: Connection | undefined;
    room.onMessage('frame', (frame: Frame) => connection?.receive(frame));
    room.send('sync');
    return new Promise((resolve, reject) => {
      room.onLeave(() => reject(new Error('the connection was closed')));
      room.onMessage('snapshot', ({ player, bytes }: Snapshot) => {
        connection ??= new Connection(room, new Predictor(world, player));
        connection.predictor.restore(bytes);
        connection.serverHash = connection.predictor.confirmedHash;
        connection.isSyncing = false;
        resolve(connection);
      });
    });
  }

  act(action: Action): void {
    this.sendDelayed('input', this.predictor.act(action));
  }

  private sendDelayed(type: string, message: unknown): void {
    const delay = new Promise((resolve) => setTimeout(resolve, this.delayMs));
    // Like the socket itself, this keeps the order.
    this.sent = Promise.all([this.sent, delay]).then(() => {
      if (this.isOpen) this.room.send(type, message);
    });
  }

  private receive(frame: Frame): void {
    this.heardAtMs = performance.now();
    if (this.isSyncing) return;
    this.sendDelayed('ping', frame.tick);
    this.serverHash = frame.hash;
    if (this.predictor.confirm(frame)) return;
    this.desyncs++;
    this.isSyncing = true;
    this.room.send('sync');
  }
}
