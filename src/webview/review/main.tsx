import { compact } from 'es-toolkit';
import type { VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { count, percent, withCommas } from '../../base/wording';
import type { PageState, ReviewState } from '../../review/messages/reviewPanel';
import { Button } from '../controls';
import { reviewHost as host, remember, showStates, useLastPresent } from '../host';
import { Charts } from './charts';
import { listenForKeys } from './keys';
import { QueuePane } from './queuePane';
import { RowPane } from './rowPane';

listenForKeys();
showStates(Page);

function Page({ state }: { state: PageState }): VNode {
  useLayoutEffect(() => remember(state), [state]);
  const message = state.type === 'message' ? state : undefined;
  const review = useLastPresent(state.type === 'review' ? state : undefined);
  return (
    <>
      <div class="message" hidden={!message}>
        <p role="status">{message?.text}</p>
        <div class="controls" hidden={!message?.isFailure}>
          <Button label="Try Again" class="primary" onClick={host.runs('restart')} />
          <Button label="Choose Field…" class="secondary" onClick={host.runs('field')} />
          <Button label="Choose Encoding…" class="secondary" onClick={host.runs('encoding')} />
        </div>
      </div>
      <main hidden={!!message}>
        {review && (
          <>
            <Header {...review} />
            <Charts state={review} />
            <div class="desk">
              <QueuePane {...review} />
              <RowPane {...review} />
            </div>
          </>
        )}
      </main>
    </>
  );
}

function Header(state: PageState & ReviewState): VNode {
  const { name, field, encoding, progress, isCounting, confirmedRows, threshold, notices } = state;
  const isScanning = progress !== undefined;
  return (
    <header>
      <div class="spread wrap">
        <div class="controls">
          <h1 class="name">{name}</h1>
          <Button
            label={`Field: ${field}`}
            title="Choose the field that holds the text"
            onClick={host.runs('field')}
          />
          <Button label={`Encoding: ${encoding}`} onClick={host.runs('encoding')} />
          <span class="activity muted" hidden={!isScanning && !isCounting}>
            <span>{isScanning ? `Scanning ${percent(progress)}` : 'Counting…'}</span>
            <progress max={1} aria-label="Scan" hidden={!isScanning} value={progress ?? 0} />
          </span>
        </div>
        <div class="controls">
          <Button
            label="Tune to My Decisions…"
            class="secondary"
            title="Fit a correction to your verdicts, if that helps"
            disabled={state.decisions === 0}
            onClick={host.runs('tune')}
          />
          <Button
            label="Make Profile…"
            class="secondary"
            title="Fit a profile on the confirmed rows, without their noise"
            disabled={confirmedRows === 0}
            onClick={host.runs('profile')}
          />
          <Button
            label="Write Cleaned Copy…"
            class="primary"
            title={`With your decisions, and otherwise at threshold ${threshold.toFixed(2)}`}
            disabled={isScanning}
            onClick={host.runs('write')}
          />
        </div>
      </div>
      <p class="muted summary">{describeTotals(state)}</p>
      <div role="status">
        {notices.map(({ text, canRestart }) => (
          <p class="notice spread">
            <span>{text}</span>
            {canRestart && <Button label="Reload" onClick={host.runs('restart')} />}
          </p>
        ))}
      </div>
    </header>
  );
}

function describeTotals({ totals, decisions, confirmedRows }: ReviewState): string {
  const { rows, noisyRows, spans, noise, visible, malformed, unsupportedLanguage } = totals;
  return compact([
    `${withCommas(noisyRows)} of ${count(rows, 'row')} flagged`,
    count(spans, 'span'),
    rows > malformed + unsupportedLanguage
      ? `${percent(noise && noise / visible)} of the text`
      : 'no row judged',
    malformed > 0 && `${withCommas(malformed)} malformed`,
    unsupportedLanguage > 0 && `${withCommas(unsupportedLanguage)} in an unsupported language`,
    count(decisions, 'decision'),
    `${count(confirmedRows, 'row')} confirmed`,
  ]).join(' · ');
}
