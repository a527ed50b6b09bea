// Checks a pack's syntax with Spyglass's parser, against the game's own command trees. Spyglass would download those, so they
// come from minecraft-data instead. It checks no ids of blocks or items, and no meaning of NBT. Call `needCommandTrees` first.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ErrorReporter, Logger, MetaRegistry, Source, VanillaConfig } from '@spyglassmc/core';
import { mcf } from '@spyglassmc/java-edition';
import { GAME_DATA } from './needs.ts';

/** The oldest version that a pack supports, and the newest of which minecraft-data has the tree. */
export const TREE_VERSIONS = ['1.20.4', '26.1'];

const RESOURCE_PATH = /^(pack\.mcmeta|tickfall\.json|data\/[a-z0-9_.-]+\/[a-z0-9_./-]+)$/;
const TAG_ENTRY = /^#?[a-z0-9_.-]+:[a-z0-9_./-]+$/;

const readData = (path) => JSON.parse(readFileSync(join(GAME_DATA, path), 'utf8'));

/** Back to the form in which the game reports a node. */
function asReported({ type, executable, redirects, children, parser }) {
  return {
    type,
    ...(executable && { executable }),
    ...(redirects?.length > 0 && { redirect: redirects }),
    ...(children.length > 0 && {
      children: Object.fromEntries(children.map((child) => [child.name, asReported(child)])),
    }),
    ...(parser && { parser: parser.parser, properties: parser.modifier ?? undefined }),
  };
}

/** Gives a function from a line to the messages about it. */
function checkerFor(version) {
  const { root } = readData(`${readData('dataPaths.json').pc[version].commands}/commands.json`);
  const tree = asReported(root);
  // Spyglass mends `teleport` for its parser, and some of these trees have a copy of that in place of the game's alias.
  tree.children.tp = { type: 'literal', redirect: ['teleport'] };
  const meta = new MetaRegistry();
  const context = { meta, config: VanillaConfig, logger: Logger.noop(), project: { loadedVersion: version } };
  mcf.initialize(context, tree, version);
  const parse = meta.getParserForLanguageId('mcfunction');
  return (line) => {
    const err = new ErrorReporter();
    parse(new Source(line), { ...context, err, doc: { uri: 'file:///line.mcfunction' } });
    return err.errors.map(({ message }) => message);
  };
}

function faultsOfJson(path, text) {
  try {
    const { values } = JSON.parse(text);
    const ids = path.includes('/tags/') ? values.map((entry) => entry.id ?? entry) : [];
    return ids.filter((id) => !TAG_ENTRY.test(id)).map((id) => `${path}: ${id} is no id`);
  } catch (error) {
    return [`${path}: ${error.message}`];
  }
}

/**
 * What is wrong in a pack's files, which are texts by path, in an object or a Map. A macro is checked with its arguments put in.
 * Each is 1, unless `macroArguments` has it.
 */
export function syntaxFaultsOf(files, version, macroArguments = {}) {
  const check = checkerFor(version);
  const faultsOfLine = (line) => {
    if (!line.startsWith('$')) return check(line);
    const expanded = line.slice(1).replaceAll(/\$\((\w+)\)/g, (_, name) => macroArguments[name] ?? 1);
    return [...check(line), ...check(expanded)];
  };
  return (files instanceof Map ? [...files] : Object.entries(files)).flatMap(([path, text]) => {
    if (!RESOURCE_PATH.test(path)) return [`${path}: the game does not read such a path`];
    if (!path.endsWith('.mcfunction')) return faultsOfJson(path, text);
    return text
      .split('\n')
      .flatMap((line, index) => faultsOfLine(line).map((fault) => `${path}:${index + 1}: ${fault}: ${line}`));
  });
}
