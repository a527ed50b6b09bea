// All that a page shows is built here, from nodes and text. Nothing is ever parsed as markup.

import { bytesOfBase64 } from '../../core/base64.js';
import { PAGE_DATA_ID } from './data-id.js';
import './base.css';

const COPIED_MS = 1500;

type Attributes = Readonly<Record<string, string | number>>;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

export function button(label: string, onPress: () => void, attributes: Attributes = {}): HTMLButtonElement {
  const made = element('button', { type: 'button', ...attributes }, label);
  made.addEventListener('click', onPress);
  return made;
}

/** Leaves the node alone if nothing changes, so that a selection of its text stays. */
export function setText(node: Node, text: string): void {
  if (node.textContent !== text) node.textContent = text;
}

export function setOptions(select: HTMLSelectElement, labels: readonly string[], chosen: number): HTMLSelectElement {
  select.replaceChildren(...labels.map((label) => element('option', {}, label)));
  select.selectedIndex = chosen;
  return select;
}

export function labelled(label: string, control: HTMLElement, ...more: Node[]): HTMLLabelElement {
  control.setAttribute('aria-label', label);
  return element('label', {}, element('span', {}, label), control, ...more);
}

/** Where the browser refuses the clipboard, it shows the text to be copied by hand. */
export function copyButton(label: string, textOf: () => string, attributes: Attributes = {}): HTMLButtonElement {
  const copy = async () => {
    const text = textOf();
    try {
      await navigator.clipboard.writeText(text);
      made.textContent = 'Copied';
      setTimeout(() => made.replaceChildren(label), COPIED_MS);
    } catch {
      const area = element('textarea', { readonly: '', 'aria-label': 'Text to copy', rows: 16, cols: 80 }, text);
      const close = button('Close', () => dialog.close());
      const dialog = element('dialog', {}, area, close);
      dialog.addEventListener('close', () => dialog.remove());
      document.body.appendChild(dialog).showModal();
      area.select();
    }
  };
  const made = button(label, copy, attributes);
  return made;
}

export function pageData<Data>(): Data {
  return JSON.parse(document.getElementById(PAGE_DATA_ID)?.textContent ?? 'null');
}

/** Decodes base64, and inflates the result. */
export async function unpacked(text: string): Promise<ArrayBuffer> {
  return new Response(
    new Blob([bytesOfBase64(text)]).stream().pipeThrough(new DecompressionStream('deflate')),
  ).arrayBuffer();
}
