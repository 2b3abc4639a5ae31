import { relative, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Log, Notification, Region, Result } from 'sarif';
import { version } from '../../../package.json';
import { isInside, isWebAddress, STANDARD_INPUT } from '../../base/files';
import { printableJson } from '../../base/json';
import { compressionOf } from '../../base/compression';
import { count } from '../../base/wording';
import { KIND_LABELS, KINDS } from '../../scoring/analysis';
import { excerpt, locator } from './places';
import type { ScannedRow } from '../scan';

const SCHEMA = 'https://json.schemastore.org/sarif-2.1.0.json';
/** A limit is needed because a corpus can have a notice for every row. */
const MAX_NOTIFICATIONS = 1000;
/** GitHub refuses a log with more results. */
const MAX_RESULTS = 25_000;
const HELP = 'Remove it with "winnow clean". If it is content, add it to "keep" in .winnow.json.';

/** Writes a SARIF 2.1.0 log incrementally, so that results are not held in memory. */
export class SarifWriter {
  readonly #notifications: Notification[] = [];
  #results = 0;
  #leftOut = 0;
  #hasFailed = false;

  /** `onNotice` is told if findings were left out. */
  constructor(private readonly onNotice: (message: string) => void) {}

  opening(): string {
    const rules = KINDS.map((id) => ({
      id,
      shortDescription: { text: KIND_LABELS[id] },
      fullDescription: { text: `Text that does not belong in its document, of the kind "${id}".` },
      help: { text: HELP },
    }));
    const tool = { driver: { name: 'Winnow', version, rules } };
    const log: Log = {
      $schema: SCHEMA,
      version: '2.1.0',
      runs: [{ tool, columnKind: 'unicodeCodePoints', results: [] }],
    };
    return printableJson(log).slice(0, -']}]}'.length);
  }

  results({ row, report }: ScannedRow): string {
    const { path, text = '', isFile, origin, line, index, field } = row;
    const locate = locator(text);
    const regionOf = (start: number, end: number): Region => {
      // Offsets in decoded text do not match the file. GitHub requires a region, so give the line
      // alone.
      if (!isFile || origin) {
        const startLine = line && !compressionOf(path) ? line : 1;
        return { startLine, startColumn: 1, endLine: startLine, endColumn: 1 };
      }
      const [[startLine, startColumn], [endLine, endColumn]] = [locate(start), locate(end)];
      return {
        startLine,
        startColumn,
        endLine,
        endColumn,
        snippet: { text: text.slice(start, end) },
      };
    };
    const listed = report.findings.slice(0, MAX_RESULTS - this.#results);
    this.#leftOut += report.findings.length - listed.length;
    const results = listed.map(({ start, end, text, kind, score, reason }): Result => ({
      ruleId: kind,
      ruleIndex: KINDS.indexOf(kind),
      level: 'warning',
      message: { text: `"${literal(excerpt(text))}": ${literal(reason)}` },
      locations: [
        {
          physicalLocation: {
            artifactLocation: { uri: uriOf(path) },
            region: regionOf(start, end),
          },
        },
      ],
      properties: { score, row: isFile ? undefined : index, field },
    }));
    return results
      .map((result) => `${this.#results++ ? ',' : ''}\n${printableJson(result)}`)
      .join('');
  }

  notify(message: string, level: 'note' | 'error'): void {
    this.#hasFailed ||= level === 'error';
    // Drop the oldest, because the totals come last.
    if (
      this.#notifications.push({ level, message: { text: literal(message) } }) > MAX_NOTIFICATIONS
    )
      this.#notifications.shift();
  }

  closing(): string {
    if (this.#leftOut > 0) {
      const message = `The log leaves out ${count(this.#leftOut, 'finding')}, as GitHub takes only ${count(MAX_RESULTS, 'result')}. --format json lists them all.`;
      this.notify(message, 'note');
      this.onNotice(message);
    }
    const invocation = {
      executionSuccessful: !this.#hasFailed,
      toolExecutionNotifications: this.#notifications,
    };
    return `\n],"invocations":[${printableJson(invocation)}]}]}\n`;
  }
}

/** Escapes a SARIF message, in which brackets make a link and braces a placeholder. */
function literal(text: string): string {
  return text.replace(/[\\[\]]/g, '\\$&').replace(/[{}]/g, '$&$&');
}

function uriOf(path: string): string {
  if (path === STANDARD_INPUT) return 'stdin';
  if (isWebAddress(path)) return new URL(path).href;
  const name = relative('.', path);
  if (!isInside(name) || name.includes(':' + sep)) return pathToFileURL(path).href;
  return name.split(sep).map(encodeURIComponent).join('/');
}
