// YAML's aliases, written out. The parser's own guard counts neither the size of what is repeated nor empty lists,
// and lets a value hold itself.

import { type Alias, type Document, isAlias, isCollection, isNode, isPair, type Node } from 'yaml';
import { MAX_ALIASED_VALUES } from '../../core/limits.js';
import { grouped, quoted } from '../../core/words.js';

/** Puts each alias's value in its place. They share nodes, so this takes no memory until the tree becomes data. */
export function expandAliases(tree: Document, refusal: (alias: Alias, problem: string) => Error): void {
  const anchored = new Map<string, Node>();
  /** This holds the number of values in each anchored node that has been read to its end. */
  const valueCounts = new Map<Node, number>();
  let values = 0;
  let aliasedValues = 0;

  function followed(alias: Alias): Node {
    const node = anchored.get(alias.source);
    const name = quoted(alias.source);
    if (!node) throw refusal(alias, `no anchor above is named ${name}. Check the name`);
    const count = valueCounts.get(node);
    if (count === undefined) throw refusal(alias, `${name} is used inside itself. Write the values out`);
    values += count;
    aliasedValues += count;
    if (aliasedValues > MAX_ALIASED_VALUES)
      throw refusal(alias, `they stand for over ${grouped(MAX_ALIASED_VALUES)} values. Use count, or a CSV file`);
    return node;
  }

  function expanded(node: unknown): unknown {
    if (isAlias(node)) return followed(node);
    if (isPair(node)) return Object.assign(node, { key: expanded(node.key), value: expanded(node.value) });
    if (!isNode(node)) return node;
    const valuesBefore = values++;
    if (node.anchor) anchored.set(node.anchor, node);
    if (isCollection(node)) node.items = node.items.map(expanded);
    if (node.anchor) valueCounts.set(node, values - valuesBefore);
    return node;
  }

  expanded(tree.contents);
}
