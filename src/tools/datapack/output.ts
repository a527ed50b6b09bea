// Puts a pack into a folder or a zip. It replaces only what it wrote itself, and only if nobody has changed that since.

import { createHash, randomUUID } from 'node:crypto';
import {
  accessSync,
  constants,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join, sep } from 'node:path';
import { type UnzipFileInfo, type Unzipped, unzipSync, zipSync } from 'fflate';
import { InputError } from '../../core/errors.js';
import { canonicalPath, keptElsewhere, writeWhole, writing } from '../../core/files/pending-file.js';
import { noteUnfinished, removeLeftover } from '../../core/files/unfinished.js';
import { grouped } from '../../core/words.js';

/** Lists the pack's other files, each with its SHA-256. The game takes no notice of it. */
const MANIFEST = 'tickfall.json';
const MANIFEST_VERSION = 1;

/** No larger pack is written, so a larger one is not ours, and need not be read. */
const MAX_OWN_BYTES = 512 << 20;
/** A zip counts its files in 16 bits. */
const MAX_ZIPPED_FILES = 65_535;
/** These may be deleted: what file managers leave in folders, and the working folder of an export that failed. */
const LITTER = /(^|\/)(\.DS_Store|Thumbs\.db|desktop\.ini)$|^\.tickfall-[\da-f-]{36}\//;
/** A fixed local time, so that the same pack has the same bytes anywhere. */
const ZIP_TIME = new Date(2000, 0, 1);

type Contents = ReadonlyMap<string, Uint8Array>;
/** Gives the bytes of a file in a pack, or nothing for a file that cannot be ours. */
type FileReader = (path: string) => Uint8Array | undefined;

const digestOf = (bytes: Uint8Array) => createHash('sha256').update(bytes).digest('hex');

function withManifest(files: ReadonlyMap<string, string>): Contents {
  const contents = new Map([...files].map(([path, text]) => [path, Buffer.from(text)]));
  const digests = Object.fromEntries([...contents].map(([path, bytes]) => [path, digestOf(bytes)]));
  const manifest = JSON.stringify({ version: MANIFEST_VERSION, files: digests }, null, 2);
  return contents.set(MANIFEST, Buffer.from(`${manifest}\n`));
}

function digestsIn(read: FileReader): Record<string, unknown> | undefined {
  try {
    const { version, files } = JSON.parse(new TextDecoder().decode(read(MANIFEST)));
    return version === MANIFEST_VERSION && Object.hasOwn(files, 'pack.mcmeta') ? files : undefined;
  } catch {
    return undefined;
  }
}

/** `listFiles` is called only once there is a manifest, since a stranger's folder may be huge. */
function refuseUnlessOwn(out: string, read: FileReader, listFiles: () => readonly string[]): void {
  const refusal = (problem: string) =>
    new InputError(`${out} ${problem}. Choose another path, or delete it yourself.`, { field: ['out'] });
  const digests = digestsIn(read);
  if (!digests) throw refusal('is there already, and is no pack that tickfall wrote');
  for (const path of listFiles().filter((each) => each !== MANIFEST && !LITTER.test(each))) {
    const bytes = Object.hasOwn(digests, path) ? read(path) : undefined;
    if (!bytes || digestOf(bytes) !== digests[path])
      throw refusal(`has ${path}, which was added or changed since tickfall wrote it`);
  }
}

function checkFolder(out: string, target: string): void {
  if (statSync(target).isDirectory() && readdirSync(target).length === 0) return;
  // A name that is not UTF-8 is listed, but then not found.
  const statsOf = (path: string) => lstatSync(join(target, path), { throwIfNoEntry: false });
  const isFolder = (path: string) => statsOf(path)?.isDirectory();
  const list = () =>
    readdirSync(target, { recursive: true, encoding: 'utf8' }).map((path) => path.replaceAll(sep, '/'));
  const read = (path: string) => {
    const stats = statsOf(path);
    return stats?.isFile() && stats.size <= MAX_OWN_BYTES ? readFileSync(join(target, path)) : undefined;
  };
  refuseUnlessOwn(out, read, () => list().filter((path) => !isFolder(path)));
  // The old files are deleted last, when it is too late to refuse.
  for (const folder of list().filter(isFolder)) accessSync(join(target, folder), constants.W_OK);
}

function checkZip(out: string, target: string): void {
  const stats = statSync(target);
  let entries: Unzipped = {};
  try {
    const zip = stats.isFile() && stats.size <= MAX_OWN_BYTES ? readFileSync(target) : new Uint8Array();
    let bytes = 0;
    // A stranger's archive may be large, so the rest is unpacked only once there is a manifest.
    const isManifest = ({ name, originalSize }: UnzipFileInfo) => {
      bytes += originalSize;
      if (bytes > MAX_OWN_BYTES) throw new Error('too large');
      return name === MANIFEST;
    };
    if (MANIFEST in unzipSync(zip, { filter: isManifest }))
      entries = unzipSync(zip, { filter: ({ name }) => !name.endsWith('/') });
  } catch {
    // An archive that is damaged or too large is not ours. It is refused below, as it has no manifest.
  }
  const read = (path: string) => entries[path];
  refuseUnlessOwn(out, read, () => Object.keys(entries));
}

type Move = readonly [from: string, to: string];

function movesOfEntries(from: string, to: string): Move[] {
  return readdirSync(from).map((name) => [join(from, name), join(to, name)]);
}

function moveAllOrNone(moves: readonly Move[]): void {
  let done = 0;
  try {
    for (; done < moves.length; done++) renameSync(...moves[done]);
  } catch (error) {
    for (const [from, to] of moves.slice(0, done).reverse()) renameSync(to, from);
    throw error;
  }
}

function writeFolder(out: string, contents: Contents): void {
  const target = canonicalPath(out);
  const isThere = existsSync(target);
  // Work inside an existing folder, since it may be a mount point or have a read-only parent.
  const spare = join(isThere ? target : dirname(target), `.tickfall-${randomUUID()}`);
  const [fresh, replaced] = [join(spare, 'new'), join(spare, 'old')];
  const noteFinished = noteUnfinished(() => removeLeftover(spare));
  let isFinished = false;
  writing(out, () => {
    try {
      mkdirSync(spare);
      mkdirSync(replaced);
      for (const [path, bytes] of contents) {
        mkdirSync(dirname(join(fresh, path)), { recursive: true });
        writeFileSync(join(fresh, path), bytes);
      }
      isFinished = true;
      // A folder that is there stays, as a shell may be in it.
      const removals = isThere ? movesOfEntries(target, replaced).filter(([from]) => from !== spare) : [];
      moveAllOrNone(isThere ? [...removals, ...movesOfEntries(fresh, target)] : [[fresh, target]]);
    } catch (error) {
      if (isFinished) throw keptElsewhere(out, fresh, error);
      removeLeftover(spare);
      throw error;
    } finally {
      noteFinished();
    }
  });
  removeLeftover(spare);
}

const isZip = (out: string) => /\.zip$/i.test(basename(out));

/** Refuses a path where a pack would be of no use, or would replace someone's work. */
export function checkPackPath(out: string): void {
  const target = canonicalPath(out);
  if ([out, target].some((path) => basename(path) === 'datapacks'))
    throw new InputError(`the game looks for packs inside that folder. Name one, as in ${join(out, 'ball.zip')}.`, {
      field: ['out'],
    });
  if (existsSync(target)) writing(out, () => (isZip(out) ? checkZip : checkFolder)(out, target));
}

function checkSize(out: string, contents: Contents): void {
  if ([...contents.values()].reduce((bytes, { length }) => bytes + length, 0) > MAX_OWN_BYTES)
    throw new InputError(`the pack would take over ${MAX_OWN_BYTES >> 20} MiB. Use a smaller scene.`);
  if (isZip(out) && contents.size > MAX_ZIPPED_FILES) {
    const problem = `the pack has ${grouped(contents.size)} files, and a zip holds ${grouped(MAX_ZIPPED_FILES)}`;
    throw new InputError(`${problem}. Name a folder instead.`, { field: ['out'] });
  }
}

export function writePack(out: string, files: ReadonlyMap<string, string>): void {
  checkPackPath(out);
  const contents = withManifest(files);
  checkSize(out, contents);
  if (isZip(out)) writeWhole(out, zipSync(Object.fromEntries(contents), { mtime: ZIP_TIME }));
  else writeFolder(out, contents);
}
