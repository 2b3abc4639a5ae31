import type { InjectionResult } from '../../review/messages/findingsPanel';
import { element } from '../dom';

/** The ROC curve, with a dot at the threshold in force. */
export function createRocPlot({ curve, operatingPoint }: InjectionResult): HTMLElement {
  const [x, y] = [operatingPoint.falsePositiveRate, operatingPoint.truePositiveRate].map(
    (rate) => 100 * rate,
  );
  const points = curve.map(
    (point) => `${100 * point.falsePositiveRate},${100 - 100 * point.truePositiveRate}`,
  );
  const label = `ROC curve. The threshold flags ${y.toFixed(0)}% of the noise and ${x.toFixed(0)}% of the rest.`;
  const plot = shape('svg', { viewBox: '-4 -4 108 108', role: 'img', 'aria-label': label });
  plot.append(
    shape('path', { class: 'frame', d: 'M0 0H100V100H0ZM0 100L100 0' }),
    shape('polyline', { points: points.join(' ') }),
    shape('circle', { cx: `${x}`, cy: `${100 - y}`, r: '3.5' }),
  );
  return element(
    'figure',
    { className: 'roc', title: label },
    element('span', { className: 'muted upright' }, 'noise flagged'),
    plot,
    element('figcaption', { className: 'muted' }, 'original flagged'),
  );
}

function shape(tag: string, attributes: Record<string, string>): SVGElement {
  const node = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  return node;
}
