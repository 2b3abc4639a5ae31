// Model-written documents, of the kinds that are too private or too rare to be found in repositories.
import documents from '../written/documents.json';
import drafts from '../written/drafts.json';
import foreignLists from '../written/foreignLists.json';
import lines from '../written/lines.json';
import lists from '../written/lists.json';
import messages from '../written/messages.json';
import requests from '../written/requests.json';
import walls from '../written/walls.json';
import type { Gathered } from './clones';

export function gather(): Gathered {
  const byKind = { ...messages, mail: [...messages.mail, ...requests], walls };
  return {
    'authored/short-written.train': [...lists, ...foreignLists, ...documents],
    'authored/short-written-drafts.train': drafts,
    'messages/lines.train': Object.entries(lines).flatMap(([lang, kinds]) =>
      Object.entries(kinds).flatMap(([kind, texts]) => texts.map((text) => ({ lang, kind, text }))),
    ),
    'messages/written.train': Object.entries(byKind).flatMap(([kind, texts]) =>
      texts.map((text) => ({ kind, text })),
    ),
  };
}
