import type { PanelSummary } from '../../review/messages/findingsPanel';
import { PRESETS } from '../../scoring/analysis';
import { button, type Component, element } from '../dom';
import { createThresholdSlider } from '../thresholdSlider';
import { send } from './host';

export function createThresholdControl(): Component<PanelSummary> {
  const slider = createThresholdSlider({
    onMove: (threshold) => send({ type: 'tryThreshold', threshold }),
    onRelease: (threshold) => send({ type: 'setThreshold', threshold }),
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
      slider.root,
      element(
        'div',
        { className: 'presets', role: 'group', ariaLabel: 'Threshold presets' },
        ...presets.map(({ control }) => control),
      ),
    ),
    update({ threshold, preset }) {
      for (const { name, control } of presets) control.ariaPressed = String(name === preset);
      slider.update(threshold);
    },
  };
}
