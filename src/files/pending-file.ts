import { randomUUID } from 'node:crypto';
import { closeSync, fstatSync, openSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { InputError } from '../core/errors.js';
import { identityOf, placeOf } from './paths.js';
import { noteUnfinished } from './unfinished.js';

const WRITE_FAULTS: Readonly<Record<string, string>> = {
  ENOENT: 'its folder does not exist. Create it, or choose another path',
  EACCES: 'permission is denied. Choose another path',
  EROFS: 'the disk is read-only. Choose another path',
  EFBIG: 'it would pass the size that a file may have here. Raise that limit',
  ENOSPC: 'the disk is full. Free some space',
  EDQUOT: 'your share of the disk is full. Free some space',
  EISDIR: 'it is a folder. Name a file',
  ERR_FS_EISDIR: 'it is a folder. Move it, or choose another path',
  ENOTDIR: 'a part of its path is a file, and not a folder. Choose another path',
  ENAMETOOLONG: 'its name is too long. Choose a shorter one',
  ELOOP: 'it is a link that leads to itself. Choose another path',
};

/** The files of a world's folder that a map is read from. */
const REGION_FILE = /\.mc[ac]$/i;
const PERMISSION_BITS = 0o777;

export class TakenOver extends InputError {}

/** Where an output will be written. Ask this path what is there already, and not the one given. */
export function canonicalPath(path: string): string {
  return writing(path, () => placeOf(path));
}

/** Refuses an output that would replace an input, or another output. Each comes with the option that names it. */
export function checkOutputs(
  inputs: readonly string[],
  outputs: readonly (readonly [option: string, path?: string])[],
  inputUse = 'read by this scenario',
): void {
  const uses = new Map(inputs.map((file) => [identityOf(file), inputUse]));
  for (const [option, path] of outputs) {
    if (path === undefined) continue;
    const target = canonicalPath(path);
    const use = REGION_FILE.test(target) ? "a part of a world's folder" : uses.get(identityOf(target));
    if (use) throw new InputError(`${path} is also ${use}. Choose another path.`, { field: [option] });
    uses.set(identityOf(target), `the ${option} table`);
  }
}

/** Runs `work`, and words a fault of the file system. */
export function writing<Result>(path: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (error instanceof InputError) throw error;
    const { code = 'it failed' } = error as NodeJS.ErrnoException;
    throw new InputError(`cannot write ${path}: ${WRITE_FAULTS[code] ?? `${code}. Choose another path`}.`);
  }
}

/** A file that appears under its name only when it is whole. Until then, what was there stays. */
export class PendingFile {
  private readonly target: string;
  private readonly partial: string;
  private readonly inode: bigint;
  private readonly noteFinished: () => void;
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
    const replaced = this.attempt(() => statSync(path, { throwIfNoEntry: false }));
    const endsInSlash = !path.endsWith(basename(path));
    if (endsInSlash || (replaced && !replaced.isFile())) {
      throw new InputError(`cannot write ${path}: it is a folder or a device. Name a file.`);
    }
    if (suffix) writing(this.partial, () => rmSync(this.partial, { force: true }));
    this.noteFinished = noteUnfinished(() => this.discard());
    try {
      // A private file stays private when it is replaced.
      this.descriptor = this.attempt(() => openSync(this.partial, 'wx', replaced && replaced.mode & PERMISSION_BITS));
    } catch (error) {
      this.noteFinished();
      throw error;
    }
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
    this.noteFinished();
  }

  /** Does nothing after `commit`. */
  discard(): void {
    this.noteFinished();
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
