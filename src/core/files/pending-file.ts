import { randomUUID } from 'node:crypto';
import {
  closeSync,
  constants,
  existsSync,
  ftruncateSync,
  openSync,
  readSync,
  renameSync,
  rmSync,
  statSync,
  writeSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { InputError } from '../errors.js';
import { isSameFile, placeOf } from './paths.js';
import { noteUnfinished, removeLeftover } from './unfinished.js';

const WRITE_FAULTS: Readonly<Record<string, string>> = {
  ENOENT: 'its folder does not exist. Create it, or choose another path',
  EACCES: 'permission is denied. Choose another path',
  EPERM: 'it is protected, or another program has it open. Close that program, or choose another path',
  EBUSY: 'another program has it open. Close that program, or choose another path',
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

/** Resolves where an output will be written. Use this path, and not the given one, to see what is there already. */
export function canonicalPath(path: string): string {
  return writing(path, () => placeOf(path));
}

/** Refuses an output that would replace an input, or another output. Each comes with the option that names it. */
export function checkOutputs(
  inputs: readonly string[],
  outputs: readonly (readonly [option: string, path?: string])[],
  inputUse = 'read by this scenario',
): void {
  const uses = inputs.map((file) => ({ file, use: inputUse }));
  for (const [option, path] of outputs) {
    if (path === undefined) continue;
    const target = canonicalPath(path);
    const use = REGION_FILE.test(target)
      ? "a part of a world's folder"
      : uses.find(({ file }) => isSameFile(file, target))?.use;
    if (use) throw new InputError(`${path} is also ${use}. Choose another path.`, { field: [option] });
    uses.push({ file: target, use: `the ${option} table` });
  }
}

/** Runs `work`, and turns an error of the file system into a message with a remedy. */
export function writing<Result>(path: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (error instanceof InputError) throw error;
    const { code = 'it failed' } = error as NodeJS.ErrnoException;
    throw new InputError(`cannot write ${path}: ${WRITE_FAULTS[code] ?? `${code}. Choose another path`}.`);
  }
}

/** Writes all of `bytes`, which one call of the system may not do. */
export function writeAt(descriptor: number, bytes: Uint8Array, position: number): void {
  for (let done = 0; done < bytes.length; )
    done += writeSync(descriptor, bytes, done, bytes.length - done, position + done);
}

/** The error for finished work that could not be renamed, as on Windows while a spreadsheet has the old file open. */
export function keptElsewhere(path: string, place: string, error: unknown): InputError {
  const { code } = error as NodeJS.ErrnoException;
  const problem = `cannot put ${path} in place (${code}): another program may have it open, or it is protected`;
  return new InputError(`${problem}. The finished one is kept as ${place} for you to rename.`);
}

/** A file that appears under its name only when it is whole. Until then, what was there stays. */
export class PendingFile {
  private readonly target: string;
  private readonly partial: string;
  private readonly noteFinished: () => void;
  /** The unfinished file starts with this, to show whose it is. Inode numbers cannot, as some disks change them. */
  private readonly mark = Buffer.from(randomUUID());
  /** The bytes that will take the place of the mark. */
  private readonly head = Buffer.alloc(this.mark.length);
  private isMarked = false;
  private size = 0;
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
    this.partial = suffix ? this.target + suffix : join(dirname(this.target), `.tickfall-${this.mark}.partial`);
    const replaced = writing(path, () => statSync(path, { throwIfNoEntry: false }));
    const endsInSlash = !path.endsWith(basename(path));
    if (endsInSlash || (replaced && !replaced.isFile())) {
      throw new InputError(`cannot write ${path}: it is a folder or a device. Name a file.`);
    }
    if (suffix) writing(this.partial, () => rmSync(this.partial, { force: true }));
    this.noteFinished = noteUnfinished(() => this.discard());
    try {
      // A private file stays private when it is replaced. Its owner must be able to read the mark.
      const mode = replaced && (replaced.mode & PERMISSION_BITS) | constants.S_IRUSR;
      this.descriptor = writing(path, () => openSync(this.partial, 'wx', mode));
      this.change((descriptor) => writeAt(descriptor, this.mark, 0));
      this.isMarked = true;
    } catch (error) {
      this.discard();
      throw error;
    }
  }

  write(bytes: Uint8Array): void {
    const headBytes = Math.max(0, this.head.length - this.size);
    if (headBytes > 0) this.head.set(bytes.subarray(0, headBytes), this.size);
    this.change((descriptor) => writeAt(descriptor, bytes.subarray(headBytes), this.size + headBytes));
    this.size += bytes.length;
  }

  commit(): void {
    this.change((descriptor) => {
      this.isMarked = false;
      writeAt(descriptor, this.head, 0);
      ftruncateSync(descriptor, this.size);
      this.descriptor = undefined;
      closeSync(descriptor);
    });
    try {
      renameSync(this.partial, this.target);
    } catch (error) {
      throw keptElsewhere(this.path, this.partial, error);
    }
  }

  /** Always call this last. It removes an unfinished file, and keeps a finished one even if renaming it failed. */
  discard(): void {
    this.noteFinished();
    if (this.descriptor === undefined) return;
    closeSync(this.descriptor);
    this.descriptor = undefined;
    if (!this.isTakenOver()) removeLeftover(this.partial);
  }

  private isTakenOver(): boolean {
    if (!this.isMarked) return false;
    if (!existsSync(this.partial)) return true;
    const [start, descriptor] = [Buffer.alloc(this.mark.length), openSync(this.partial, 'r')];
    readSync(descriptor, start);
    closeSync(descriptor);
    return !start.equals(this.mark);
  }

  private change(work: (descriptor: number) => void): void {
    writing(this.path, () => {
      if (this.isTakenOver())
        throw new TakenOver(
          `another command has taken over ${this.path}, or deleted its unfinished file. Run one at a time.`,
        );
      work(this.descriptor as number);
    });
  }
}

/** Commits every file that it can, even if another one cannot be put in place. */
export function commitAll(files: readonly PendingFile[]): void {
  const errors: InputError[] = [];
  for (const file of files) {
    try {
      file.commit();
    } catch (error) {
      errors.push(error as InputError);
    }
  }
  if (errors.length > 1) throw new InputError(errors.map(({ problem }) => problem).join(' Also, '));
  if (errors.length > 0) throw errors[0];
}

/** Writes a whole file, and puts it in place together with any `others` that are finished. */
export function writeWhole(path: string, bytes: Uint8Array, others: readonly PendingFile[] = []): void {
  const file = new PendingFile(path);
  try {
    file.write(bytes);
    commitAll([...others, file]);
  } finally {
    file.discard();
  }
}
