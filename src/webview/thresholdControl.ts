import { PRESETS } from '../scoring/analysis';
import { button, type Component, element } from './dom';
import { send } from './host';
import type { PanelSummary } from './messages';

export function createThresholdControl(): Component<PanelSummary> {
  // While the user moves the slider, answers to its earlier positions must not pull it back.
  let awaited: number | undefined;
  const value = element('output', {});
  const slider = element('input', {
    id: 'threshold',
    type: 'range',
    min: '0.01',
    max: '1',
    step: '0.01',
    oninput() {
      awaited = slider.valueAsNumber;
      value.textContent = awaited.toFixed(2);
      send({ type: 'tryThreshold', threshold: awaited });
    },
    onchange: () => send({ type: 'setThreshold', threshold: slider.valueAsNumber }),
    onblur: () => (awaited = undefined),
  });
  // In the slider's order: a low threshold flags more.
  const presets = PRESETS.toReversed().map((name) => ({
    name,
    control: button(name, 'preset', () => send({ type: 'setThreshold', threshold: name })),
  }));

  return {
    root: element(
      'section',
      { className: 'threshold' },
      element(
        'div',
        { className: 'slider' },
        element('label', { htmlFor: slider.id }, 'Threshold'),
        slider,
        value,
      ),
      element(
        'div',
        { className: 'presets', role: 'group', ariaLabel: 'Threshold presets' },
        ...presets.map(({ control }) => control),
      ),
    ),
    update({ threshold, preset }) {
      for (const { name, control } of presets) control.ariaPressed = String(name === preset);
      if (awaited !== undefined && awaited !== threshold) return;
      awaited = undefined;
      slider.valueAsNumber = threshold;
      value.textContent = threshold.toFixed(2);
    },
  };
}
