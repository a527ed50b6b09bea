import { randomUUID } from 'node:crypto';
import {
  closeSync,
  existsSync,
  fstatSync,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { InputError } from '../core/errors.js';

const WRITE_FAULTS: Readonly<Record<string, string>> = {
  ENOENT: 'its folder does not exist. Create it, or choose another path',
  EACCES: 'permission is denied. Choose another path',
  EROFS: 'the disk is read-only. Choose another path',
  EFBIG: 'it would pass the size that a file may have here. Raise that limit',
  ENOSPC: 'the disk is full. Free some space',
};

export class TakenOver extends InputError {}

/** One spelling for a file, through any links, whether or not it exists yet. */
export function canonicalPath(path: string): string {
  if (existsSync(path)) return realpathSync(path);
  return existsSync(dirname(path)) ? join(realpathSync(dirname(path)), basename(path)) : resolve(path);
}

/** Refuses an output that would replace an input, or another output. Each comes with the option that names it. */
export function checkOutputs(
  inputs: readonly string[],
  outputs: readonly (readonly [option: string, path?: string])[],
): void {
  const uses = new Map(inputs.map((file) => [canonicalPath(file), 'read by this scenario']));
  for (const [option, path] of outputs) {
    if (path === undefined) continue;
    const use = uses.get(canonicalPath(path));
    if (use) throw new InputError(`${path} is also ${use}. Choose another path.`, { field: [option] });
    uses.set(canonicalPath(path), `the ${option} table`);
  }
}

/** Runs `work`, and words a fault of the file system. */
export function writing<Result>(path: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    const { code = 'it failed' } = error as NodeJS.ErrnoException;
    throw new InputError(`cannot write ${path}: ${WRITE_FAULTS[code] ?? `${code}. Choose another path`}.`);
  }
}

/** A file that appears under its name only when it is whole. Until then, what was there stays. */
export class PendingFile {
  private readonly target: string;
  private readonly partial: string;
  private readonly inode: bigint;
  private descriptor: number | undefined;

  /**
   * With a `suffix`, it is written under its own name and that, in place of whatever another process has there.
   * If that process still runs, its next write fails. Unlike a lock, this leaves nothing to go stale after a kill.
   */
  constructor(
    private readonly path: string,
    suffix?: string,
  ) {
    this.target = canonicalPath(path);
    this.partial = suffix ? this.target + suffix : join(dirname(this.target), `.tickfall-${randomUUID()}.partial`);
    if (this.attempt(() => statSync(path, { throwIfNoEntry: false })?.isFile()) === false) {
      throw new InputError(`cannot write ${path}: it is a folder or a device. Name a file.`);
    }
    if (suffix) this.attempt(() => rmSync(this.partial, { force: true }));
    this.descriptor = this.attempt(() => openSync(this.partial, 'wx'));
    this.inode = fstatSync(this.descriptor, { bigint: true }).ino;
  }

  write(bytes: Uint8Array): void {
    this.checkIsOwn();
    this.attempt(() => writeFileSync(this.descriptor as number, bytes));
  }

  commit(): void {
    this.checkIsOwn();
    this.attempt(() => {
      this.close();
      renameSync(this.partial, this.target);
    });
  }

  /** Does nothing after `commit`. */
  discard(): void {
    const isOwn = this.isOwn();
    this.close();
    if (isOwn) rmSync(this.partial, { force: true });
  }

  private isOwn(): boolean {
    return statSync(this.partial, { bigint: true, throwIfNoEntry: false })?.ino === this.inode;
  }

  private checkIsOwn(): void {
    if (!this.isOwn())
      throw new TakenOver(
        `another command has taken over ${this.path}, or deleted its unfinished file. Run one at a time.`,
      );
  }

  private close(): void {
    const { descriptor } = this;
    this.descriptor = undefined;
    if (descriptor !== undefined) closeSync(descriptor);
  }

  private attempt<Result>(work: () => Result): Result {
    return writing(this.path, work);
  }
}

export function writeWhole(path: string, bytes: Uint8Array): void {
  const file = new PendingFile(path);
  try {
    file.write(bytes);
    file.commit();
  } finally {
    file.discard();
  }
}
