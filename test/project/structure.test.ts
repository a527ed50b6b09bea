// The house rules of docs/architecture.md.
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../support/command.ts';

/** A folder imports only from those before it. */
const LAYERS = {
  src: ['core', 'analytic', 'engine', 'formats', 'batch', 'tools', 'cli'],
  [join('src', 'engine')]: ['entities', 'voxels', 'kernel', 'simulation', 'snapshot', 'world'],
  assembly: ['abi', 'math', 'store', 'terrain', 'report', 'rules', 'fastpath', 'pairs', 'explosions', 'commands'],
};

const filesIn = (folder) =>
  readdirSync(join(ROOT, folder), { recursive: true })
    .filter((file) => file.endsWith('.ts'))
    .map((file) => join(folder, file));

/** Packages by name, and files from the root. */
function importsOf(file, { types } = { types: true }) {
  const statements = readFileSync(join(ROOT, file), 'utf8').matchAll(
    /^(?:import|export) (type )?[^;=]*? from '(.+)';|import\('(.+?)'\)/gm,
  );
  return [...statements]
    .filter(([, isType]) => types || !isType)
    .map(([, , name, lazyName]) => name ?? lazyName)
    .map((name) =>
      name.startsWith('.') ? `${relative(ROOT, join(ROOT, dirname(file), name)).replace(/\.js$/, '')}.ts` : name,
    );
}

test.each(Object.keys(LAYERS))('imports in %s go one way', (top) => {
  const layerOf = (file) => {
    const parts = relative(top, file).split(sep);
    return parts.length === 1 ? Infinity : LAYERS[top].indexOf(parts[0]);
  };
  const files = filesIn(top);
  expect(files.filter((file) => layerOf(file) < 0)).toEqual([]);
  const edges = files.flatMap((file) =>
    importsOf(file)
      .filter((name) => name.endsWith('.ts'))
      .map((name) => [file, name]),
  );
  expect(edges.length).toBeGreaterThan(files.length);
  const isAllowed = ([file, name]) =>
    name.startsWith(top)
      ? layerOf(name) <= layerOf(file)
      : !name.startsWith('assembly') || name.startsWith(join('assembly', 'abi'));
  expect(edges.filter((edge) => !isAllowed(edge))).toEqual([]);
});

const filesMatching = (folder, pattern) =>
  filesIn(folder).filter((file) => pattern.test(readFileSync(join(ROOT, file), 'utf8')));

test('only the interface of the rules asks which rule an entity has', () => {
  expect(filesMatching('assembly', /Contact\.(?!Count)[A-Z]/)).toEqual([join('assembly/rules/rule.ts')]);
  expect(filesMatching('src', /Contact\.(?!Count)[A-Z]/)).toEqual([join('src/engine/entities/codes.ts')]);
});

test('outside the kernel, columns are known by name and not by number', () => {
  expect(filesMatching('src', /\bColumn\.[A-Z]/)).toEqual([]);
});

function reachedFrom(...entries) {
  const reached = new Set(entries.map((entry) => join(entry)));
  for (const file of reached)
    if (file.endsWith('.ts')) for (const name of importsOf(file, { types: false })) reached.add(name);
  return [...reached];
}

test('the main entry imports nothing from Node', () => {
  expect(
    reachedFrom('src/index.ts')
      .filter((name) => !name.endsWith('.ts'))
      .sort(),
  ).toEqual(['bitecs', 'crc-32', 'mutf-8', 'pako', 'xxhash-wasm', 'zod']);
});

test('only the pages import three.js and Plot, and nothing imports a page', () => {
  const reached = reachedFrom('src/node.ts', 'src/cli/main.ts');
  expect(reached).toContain(join('src/tools/viewer/view.ts'));
  expect(reached.filter((name) => /^three|^@observablehq|.page./.test(name.replace('page-kit', '')))).toEqual([]);
});

test("each file of the shader has the name of one of the kernel's", () => {
  const shaders = readdirSync(join(ROOT, 'shaders'), { recursive: true }).filter((file) => file.endsWith('.wgsl'));
  const strays = shaders.filter(
    (file) => !filesIn('assembly').includes(join('assembly', file.replace('.wgsl', '.ts'))),
  );
  expect(strays).toEqual([join('math/wide.wgsl')]);
});

test('the closed forms share no code with the kernel', () => {
  expect(
    reachedFrom(...filesIn('src/analytic')).filter(
      (name) => !/^src.(analytic|core)/.test(name) || name.includes('units'),
    ),
  ).toEqual([]);
});

test('no engine-dependent function touches what an entity starts with', () => {
  const sources = ['core', 'engine', 'formats/scenario'].flatMap((folder) => filesIn(join('src', folder)));
  const isLoose = (file) =>
    /Math\.(random|sin|cos|tan|pow|exp|log|hypot)\w*\(|Date\.now/.test(readFileSync(join(ROOT, file), 'utf8'));
  expect(sources.filter(isLoose)).toEqual([]);
});
