// The house rules of docs/architecture.md.
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../support/command.ts';

/** A folder imports only from those before it. */
const LAYERS = {
  src: [
    'core',
    'files',
    'laws',
    'entities',
    'voxels',
    'maps',
    'kernel',
    'simulation',
    'snapshot',
    'world',
    'scenario',
    'batch',
    'gpu',
    'backend',
    'verify',
    'tables',
    'page-kit',
    'init',
    'inspect',
    'run',
    'sweep',
    'aim',
    'datapack',
    'viewer',
    'cli',
  ],
  assembly: ['contract', 'base', 'terrain', 'rules', 'schedule', 'pairs', 'between'],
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
  const layerOf = (file) => (file.split(sep).length === 2 ? Infinity : LAYERS[top].indexOf(file.split(sep)[1]));
  const files = filesIn(top);
  expect(files.filter((file) => layerOf(file) < 0)).toEqual([]);
  const edges = files.flatMap((file) =>
    importsOf(file)
      .filter((name) => name.endsWith('.ts'))
      .map((name) => [file, name]),
  );
  expect(edges.length).toBeGreaterThan(files.length);
  const isAllowed = ([file, name]) =>
    name.startsWith(top) ? layerOf(name) <= layerOf(file) : name.startsWith(join('assembly', 'contract'));
  expect(edges.filter((edge) => !isAllowed(edge))).toEqual([]);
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
  ).toEqual(['bitecs', 'nbtify', 'pako', 'zod']);
});

test('only the pages import three.js and Plot, and nothing imports a page', () => {
  const reached = reachedFrom('src/node.ts', 'src/cli/main.ts');
  expect(reached).toContain(join('src/viewer/view.ts'));
  expect(reached.filter((name) => /^three|^@observablehq|.page./.test(name.replace('page-kit', '')))).toEqual([]);
});

test("each file of the shader has the name of one of the kernel's", () => {
  const shaders = readdirSync(join(ROOT, 'shaders'), { recursive: true }).filter((file) => file.endsWith('.wgsl'));
  const strays = shaders.filter(
    (file) => !filesIn('assembly').includes(join('assembly', file.replace('.wgsl', '.ts'))),
  );
  expect(strays).toEqual([join('base/wide.wgsl')]);
});

test('the closed forms share no code with the kernel', () => {
  expect(
    reachedFrom(...filesIn('src/laws')).filter((name) => !/^src.(laws|core)/.test(name) || name.includes('units')),
  ).toEqual([]);
});

test('no engine-dependent function touches what an entity starts with', () => {
  const sources = ['core', 'entities', 'voxels', 'simulation', 'snapshot', 'world', 'scenario'].flatMap((folder) =>
    filesIn(join('src', folder)),
  );
  const isLoose = (file) =>
    /Math\.(random|sin|cos|tan|pow|exp|log|hypot)\w*\(|Date\.now/.test(readFileSync(join(ROOT, file), 'utf8'));
  expect(sources.filter(isLoose)).toEqual([]);
});
