import type { VNode } from 'preact';
import { withCommas } from '../../base/wording';
import type { FindingList, ListPosition } from '../../messages/findingsPanel';
import { Button, Pager } from '../controls';
import { panelHost as host } from '../host';
import { pageRequest, Rows } from './rows';

const KEYS = '↓ ↑ move · → opens · Delete strips · K keeps · Ctrl+Z undoes';

/** The findings, a page at a time. */
export function Findings({ list, answered }: { list: FindingList; answered: number }): VNode {
  const { order, page, pages, first, total, rows } = list;
  const turnPage = (step: number): void => {
    const request = pageRequest(list, step);
    if (request) host.send(request);
  };
  const reorder = (chosen: string): void =>
    host.send({ type: 'list', position: { order: chosen as ListPosition['order'], page: 0 } });
  return (
    <section class="findings">
      <div class="spread">
        <h2>Findings</h2>
        <select
          aria-label="Order of findings"
          hidden={total < 2}
          value={order}
          onChange={({ currentTarget }) => reorder(currentTarget.value)}
        >
          <option value="document">In order</option>
          <option value="doubt">Least sure first</option>
        </select>
      </div>
      <p class="muted" hidden={total > 0}>
        Nothing is flagged.
      </p>
      <p class="muted keys" id="keys" hidden={total === 0}>
        {KEYS}
      </p>
      <Rows list={list} answered={answered} />
      <Pager
        hidden={pages === 1}
        range={`${first + 1}–${first + rows.length} of ${withCommas(total)}`}
        isFirst={page === 0}
        isLast={page === pages - 1}
        onTurn={turnPage}
      />
      <footer>
        <Button label="Kept sentences…" onClick={host.runs('manageKept')} />
      </footer>
    </section>
  );
}
