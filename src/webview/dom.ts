/** A part of the page that is built once and updated in place, so that it keeps the focus. */
export interface Component<State> {
  root: HTMLElement;
  update(state: State): void;
}

type Properties<Tag extends keyof HTMLElementTagNameMap> = Partial<
  Omit<HTMLElementTagNameMap[Tag], 'innerHTML' | 'outerHTML'>
>;

/** Strings among `children` become text nodes, never markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Properties<Tag>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

export function button(
  label: string,
  className: string,
  onclick: (event: MouseEvent) => void,
): HTMLButtonElement {
  return element('button', { type: 'button', className, onclick }, label);
}
