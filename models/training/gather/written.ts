// Model-written documents, of the kinds that are too private or too rare to be found in repositories.
import appeals from '../written/appeals.json';
import documents from '../written/documents.json';
import foreignLists from '../written/foreignLists.json';
import lists from '../written/lists.json';
import messages from '../written/messages.json';
import requests from '../written/requests.json';
import walls from '../written/walls.json';
import type { Gathered } from './clones';

export function gather(): Gathered {
  const byKind = { ...messages, mail: [...messages.mail, ...requests], ...appeals, walls };
  return {
    'authored/short-written.train': [...lists, ...foreignLists, ...documents],
    'messages/written.train': Object.entries(byKind).flatMap(([kind, texts]) =>
      texts.map((text) => ({ kind, text })),
    ),
  };
}
