import { range } from 'es-toolkit';
import { element } from '../dom';

export interface Column {
  label: string;
  /** From 0 to 1, as `bottom` is. */
  top: number;
  bottom?: number;
  /** A point between them. */
  dot?: number;
  isEmphasized: boolean;
  isChosen?: boolean;
}

export interface Columns {
  root: HTMLElement;
  update(columns: readonly Column[]): void;
}

/** A chart whose columns are buttons. It is one tab stop, and the arrows move within it. */
export function createColumns(
  size: number,
  label: string,
  onChoose: (index: number) => void,
): Columns {
  const columns = range(size).map((index) => {
    const [fill, dot] = [
      element('span', { className: 'fill' }),
      element('span', { className: 'dot' }),
    ];
    const control = element(
      'button',
      {
        className: 'bar',
        tabIndex: index === 0 ? 0 : -1,
        onclick: () => onChoose(index),
        onkeydown(event) {
          const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
          if (!step) return;
          event.stopPropagation();
          columns[index + step]?.control.focus();
        },
      },
      fill,
      dot,
    );
    return { control, fill, dot };
  });
  return {
    root: element(
      'div',
      { className: 'bars', role: 'toolbar', ariaLabel: label },
      ...columns.map(({ control }) => control),
    ),
    update(values) {
      values.forEach((value, index) => {
        const { control, fill, dot } = columns[index];
        const { top, bottom = 0 } = value;
        control.title = control.ariaLabel = value.label;
        control.ariaPressed = String(value.isChosen ?? false);
        fill.hidden = top === 0;
        fill.classList.toggle('flagged', value.isEmphasized);
        fill.style.bottom = `${100 * bottom}%`;
        fill.style.height = `${100 * (top - bottom)}%`;
        dot.hidden = value.dot === undefined;
        dot.style.bottom = `${100 * (value.dot ?? 0)}%`;
      });
    },
  };
}

/** By square root, or one tall bar would flatten all the others. */
export function heightsOf(counts: readonly number[]): number[] {
  const tallest = Math.max(1, ...counts);
  return counts.map((value) => Math.sqrt(value / tallest));
}

export function createAxis(...labels: string[]): HTMLElement {
  return element(
    'div',
    { className: 'spread muted axis' },
    ...labels.map((label) => element('span', {}, label)),
  );
}
