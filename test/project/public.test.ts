// A change to the public interface shows up in these files, which `npx vitest run public -u` writes anew.
// A line may go only with an upgrade step in the changelog.
import { join } from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { ROOT, tickfall } from '../support/command.ts';

const ENTRIES = { tickfall: 'dist/src/index.d.ts', 'tickfall/node': 'dist/src/node.d.ts' };
const WHOLE = ts.TypeFormatFlags.NoTruncation | ts.TypeFormatFlags.UseAliasDefinedOutsideCurrentScope;

/** A line for each export, and for each of a type's fields. */
function linesOf(checker, exported) {
  const symbol = exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
  const lineOf = (name, each) =>
    `${name}${each.flags & ts.SymbolFlags.Optional ? '?' : ''}: ${checker.typeToString(checker.getTypeOfSymbol(each), undefined, WHOLE)}`;
  if (!(symbol.flags & ts.SymbolFlags.Type)) return [lineOf(exported.name, symbol)];
  const type = checker.getDeclaredTypeOfSymbol(symbol);
  const fields = checker.isArrayLikeType(type) || type.isUnion() ? [] : type.getProperties();
  if (fields.length === 0)
    return [`${exported.name} = ${checker.typeToString(type, undefined, WHOLE | ts.TypeFormatFlags.InTypeAlias)}`];
  return fields.map((field) => lineOf(`${exported.name}.${field.name}`, field));
}

test('the exports and their types are as pinned', async () => {
  const files = Object.values(ENTRIES).map((file) => join(ROOT, file));
  const program = ts.createProgram(files, {
    strict: true,
    stableTypeOrdering: true,
    module: ts.ModuleKind.NodeNext,
    types: [],
  });
  const checker = program.getTypeChecker();
  const lines = [];
  for (const [index, entry] of Object.keys(ENTRIES).entries()) {
    const exports = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(files[index])));
    lines.push(
      `# ${entry}`,
      `values: ${Object.keys(await import(entry))
        .sort()
        .join(', ')}`,
      ...exports.flatMap((each) => linesOf(checker, each)).sort(),
      '',
    );
  }
  await expect(lines.join('\n')).toMatchFileSnapshot('public/exports.txt');
});

test('so is the help of every command', async () => {
  const { stdout: overview } = tickfall('--help');
  const commands = [...overview.matchAll(/^ {2}(?!help)(\w+) \[options\]/gm)].map(
    ([, name]) => tickfall(`${name} --help`).stdout,
  );
  await expect([overview, ...commands].join('\n')).toMatchFileSnapshot('public/help.txt');
});
