import { type Component, element } from './dom';

interface SliderEvents {
  onMove: (threshold: number) => void;
  onRelease?: (threshold: number) => void;
}

export function createThresholdSlider({ onMove, onRelease }: SliderEvents): Component<number> {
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
      onMove(awaited);
    },
    onchange: () => onRelease?.(slider.valueAsNumber),
    onblur: () => (awaited = undefined),
  });
  const label = element('label', { htmlFor: slider.id }, 'Threshold');
  return {
    root: element('div', { className: 'slider' }, label, slider, value),
    update(threshold) {
      if (awaited !== undefined && awaited !== threshold) return;
      awaited = undefined;
      slider.valueAsNumber = threshold;
      value.textContent = threshold.toFixed(2);
    },
  };
}
