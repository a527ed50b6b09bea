// Runs a pack in Datapack Sandbox, an interpreter of the game's commands that shares nothing with this project. Its
// package has it only inside a bundle for a web worker, so this loads a copy of that with an export added.
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join, sep } from 'node:path';
import { ROOT } from './command.ts';

function loadInterpreter() {
  const assets = join(ROOT, 'node_modules/@datapack-sandbox/vitepress-playground/dist/assets');
  const bundle = readFileSync(
    join(
      assets,
      readdirSync(assets).find((name) => name.startsWith('worker-')),
    ),
    'utf8',
  );
  const [, holder] = /var (\S+) = [^;]*?\{\s*__proto__: null,\s*BrowserCoreSession/.exec(bundle);
  const folder = mkdtempSync(join(tmpdir(), 'tickfall-'));
  try {
    writeFileSync(
      join(folder, 'copy.cjs'),
      `const self = { addEventListener() {} };\n${bundle}\nmodule.exports = ${holder};`,
    );
    return createRequire(import.meta.url)(join(folder, 'copy.cjs'));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

const MOTION = ['id', 'px', 'py', 'pz', 'vx', 'vy', 'vz'];

const interpreter = loadInterpreter();

const chatIn = (outputs) => outputs.flatMap(({ command, text }) => (command === 'tellraw' ? text : []));

export function filesIn(folder) {
  const paths = readdirSync(folder, { recursive: true }).filter((path) => statSync(join(folder, path)).isFile());
  return Object.fromEntries(
    paths.sort().map((path) => [path.replaceAll(sep, '/'), readFileSync(join(folder, path), 'utf8')]),
  );
}

/** A world with the pack in it, after its load tag has run. `added` has the files of another pack, by path. */
export function gameWith(folder, version = '1.21.7', added = {}) {
  const session = interpreter.createSession(version, 1e9, 1000, 1e9);
  const files = filesIn(folder);
  // The interpreter holds one pack, so tags are joined here, as the game joins them.
  for (const [path, text] of Object.entries(added)) {
    const values = () => [files[path], text].flatMap((tag) => JSON.parse(tag).values);
    files[path] = path in files && path.includes('/tags/') ? JSON.stringify({ values: values() }) : text;
  }
  for (const [path, text] of Object.entries(files))
    if (path.startsWith('data/')) session.upsertDatapackEntry(path, text);
  // A snapshot takes long in a world with blocks, so after each tick a function of ours prints the balls' motion.
  const [tagPath, tag] = Object.entries(files).find(([path]) => path.endsWith('/tick.json'));
  const ticks = JSON.parse(tag).values;
  const namespace = ticks[0].split(':')[0];
  const functions = tagPath.split('/')[3];
  const prints = MOTION.map((name) => `scoreboard players get @s ${namespace}.${name}`);
  session.upsertDatapackEntry(`data/test/${functions}/ball.mcfunction`, prints.join('\n'));
  session.upsertDatapackEntry(
    `data/test/${functions}/all.mcfunction`,
    `execute as @e[scores={${namespace}.id=0..}] run function test:ball`,
  );
  session.upsertDatapackEntry(tagPath, JSON.stringify({ values: [...ticks, 'test:all'] }));
  session.runLoad();
  // As a load function, since the interpreter would take a snapshot after each command that it was given directly.
  // It returns what was said in chat.
  const run = (...lines) => {
    session.upsertDatapackEntry(`data/test/${functions}/once.mcfunction`, lines.join('\n'));
    session.upsertDatapackEntry(tagPath.replace('tick.json', 'load.json'), JSON.stringify({ values: ['test:once'] }));
    return chatIn(JSON.parse(session.runLoad()).outputs);
  };
  const state = () => JSON.parse(session.snapshot());
  /** Each with its scores, by objective without the namespace. */
  const balls = () => {
    const { entities, scores } = state();
    const scoresOf = (uuid) =>
      Object.entries(scores).map(([name, values]) => [name.slice(namespace.length + 1), values[uuid]]);
    return entities
      .filter(({ type }) => type === 'minecraft:item_display')
      .map(({ uuid, x, y, z, nbt }) => ({ ...Object.fromEntries(scoresOf(uuid)), shown: [x, y, z], item: nbt.item }));
  };
  /** `motion` has a row for each of the scenario's balls, by id. `printed` has the scores that the other pack got. */
  const step = () => {
    const { commands, outputs } = JSON.parse(session.runRealtimeTicksCompact(1, null));
    const values = outputs
      .filter(({ source }) => source?.file.startsWith('data/test/'))
      .map(({ payload }) => payload.value);
    const motion = Array.from({ length: values.length / MOTION.length }, () => values.splice(0, MOTION.length));
    return {
      commands: commands - 2 - motion.length * (1 + MOTION.length),
      motion: motion.sort(([a], [b]) => a - b),
      chat: chatIn(outputs),
      printed: outputs.filter(({ source }) => source?.file in added).flatMap(({ payload }) => payload?.value ?? []),
    };
  };
  return { run, state, balls, tick: step };
}
