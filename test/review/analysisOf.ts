import type { Analysis } from '../../src/scoring/analysis';
import { splitSentences } from '../../src/text/sentences';

/** An analysis of `text` with chosen scores. */
export function analysisOf(text: string, scoreOf: (sentence: string) => number): Analysis {
  const figures = { raw: 0, rmd: 0, mdIn: 0, mdBackground: 0, reason: '' };
  return {
    method: 'context',
    presets: { cautious: 0.9, balanced: 0.5, aggressive: 0.3 },
    notices: [],
    sentences: splitSentences(text, 'text').map(({ start, end, block, markerStart }) => ({
      ...figures,
      start,
      end,
      markerStart,
      block: block.index,
      score: scoreOf(text.slice(start, end)),
      kind: text.slice(start, end).includes('http') ? 'link' : 'boilerplate',
    })),
  };
}
