import type { VNode } from 'preact';
import { withCommas } from '../../base/wording';
import type { Bar, PanelCommand, PanelState, PanelSummary } from '../../messages/findingsPanel';
import { PRESETS, type Threshold } from '../../scoring/analysis';
import { Button, ThresholdSlider } from '../controls';
import { panelHost as host, showStates, useLastPresent } from '../host';
import { Findings } from './findings';
import { Injection } from './injection';

const ACTION_LABELS: Partial<Record<PanelCommand, string>> = {
  scan: 'Scan Document',
  cancelScan: 'Cancel',
  showLog: 'Show Log',
  turnOn: 'Turn On',
  openSample: 'Open a Sample Article',
};

showStates(Page);

function Page({ state }: { state: PanelState }): VNode {
  const message = state.type === 'message' ? state : undefined;
  const summary = useLastPresent(state.type === 'summary' ? state : undefined);
  const action = message?.action;
  return (
    <>
      <div class="message" hidden={!message}>
        <p role="status">{message?.text}</p>
        <Button
          label={action && (ACTION_LABELS[action] ?? action)}
          class="primary"
          hidden={!action}
          onClick={action && host.runs(action)}
        />
      </div>
      <main hidden={!!message}>
        {summary && <Summary state={summary} answered={state.answered} />}
      </main>
    </>
  );
}

function Summary({ state, answered }: { state: PanelSummary; answered: number }): VNode {
  const isClean = state.isFinal && state.list.total === 0;
  return (
    <>
      <Headline {...state} />
      <Chart {...state} />
      <ThresholdControl state={state} />
      <section class="injection" hidden={!state.injection}>
        {state.injection && <Injection {...state.injection} />}
      </section>
      <div class="toolbar">
        <Button
          label="Strip All"
          class="primary"
          disabled={isClean}
          onClick={host.runs('stripAll')}
        />
        <Button
          label="Preview"
          class="secondary"
          disabled={isClean}
          onClick={host.runs('previewStripAll')}
        />
      </div>
      <div class="spread shortcuts" hidden={state.list.total === 0}>
        <Button label="Fold All Noise" onClick={host.runs('foldNoise')} />
        <Button label="Go to the Article" onClick={host.runs('goToArticle')} />
      </div>
      <Findings list={state.list} answered={answered} />
    </>
  );
}

function Headline(state: PanelSummary): VNode {
  const { name, share, counts, totals, progress, isFinal, notices } = state;
  const isScanning = progress !== undefined;
  return (
    <header>
      <div class="spread">
        <div class="name muted" title={name}>
          {name}
        </div>
        <div class="activity" hidden={isFinal}>
          <progress aria-label="Scan progress" hidden={!isScanning} value={progress ?? 0} />
          <Button label="Cancel" hidden={!isScanning} onClick={host.runs('cancelScan')} />
          <Button label="Scan again" hidden={isScanning} onClick={host.runs('scan')} />
        </div>
      </div>
      <h1>
        <span>
          <strong>{share ?? 'Not judged'}</strong> {share && 'noise'}
        </span>
        <span class="muted">{counts}</span>
      </h1>
      <dl class="totals" aria-label="Findings by kind">
        {totals.map(([label, total]) => (
          <div>
            <dt class="muted">{label}</dt>
            <dd>{withCommas(total)}</dd>
          </div>
        ))}
      </dl>
      <div role="status">
        {notices.map((text) => (
          <p class="notice">{text}</p>
        ))}
      </div>
    </header>
  );
}

/** Scores along the document. Keyboard users get the same from the list of findings. */
function Chart({ bars, threshold, counts }: PanelSummary): VNode {
  return (
    <figure>
      <div class="plot" role="img" aria-label={`Scores along the document: ${counts} flagged`}>
        <div class={bars.length <= 70 ? 'bars sparse' : 'bars'}>{bars.map(drawBar)}</div>
        <div class="rule" style={{ bottom: `${threshold * 100}%` }} />
      </div>
      <figcaption class="spread muted">
        <span>start</span>
        <span>scores</span>
        <span>end</span>
      </figcaption>
    </figure>
  );
}

function drawBar({ score, flaggedShare, line, target }: Bar): VNode {
  const isFlagged = flaggedShare > 0;
  const style = { height: `${score * 100}%`, opacity: isFlagged ? 0.35 + 0.65 * flaggedShare : '' };
  const title = `Line ${line}: score ${score.toFixed(2)}`;
  return (
    <div class="bar" title={title} onClick={host.sends({ type: 'reveal', target })}>
      <div class={isFlagged ? 'fill flagged' : 'fill'} style={style} />
    </div>
  );
}

function ThresholdControl({ state }: { state: PanelSummary }): VNode {
  const attempt = (threshold: number): void => host.send({ type: 'tryThreshold', threshold });
  const save = (threshold: Threshold): void => host.send({ type: 'setThreshold', threshold });
  return (
    <section class="threshold">
      <ThresholdSlider state={state} onMove={attempt} onRelease={save} />
      <div class="presets" role="group" aria-label="Threshold presets">
        {/* In the slider's order: a low threshold flags more. */}
        {PRESETS.toReversed().map((name) => (
          <Button
            label={name}
            class="preset"
            aria-pressed={name === state.preset}
            onClick={() => save(name)}
          />
        ))}
      </div>
    </section>
  );
}
