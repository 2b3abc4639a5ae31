import { sumBy, uniq } from 'es-toolkit';
import { UserError } from '../../base/errors';
import { divideProgress, type Observer } from '../../base/progress';
import { parseDocument } from '../../text/formats';
import type { Backend } from '../backend';
import { SECTION_TOKENS } from '../distances/passages';
import { findDocumentLanguage } from '../language/documentLanguage';
import { type Method, METHODS, TRAITS } from '../methods';
import { gaussiansFor, type Profile } from '../profile';
import type { Excerpt, Stock } from '../scorer';
import { countSentences, drawExcerpts, holdOut, type SourceText } from './excerpts';
import { embedLevels, fitShrunk, fitSphere, sectionsOf } from './fitLevels';
import { fitThresholds } from './fitThresholds';

export interface Fitting {
  name: string;
  clean: readonly SourceText[];
  /** Documents, or a profile whose background Gaussians are reused. */
  background?: Profile | { name: string; documents: readonly SourceText[] };
  methods?: readonly Method[];
  maxCharacters?: number;
}

export interface FitSummary {
  fittedSentences: number;
  heldOutSentences: number;
  methods: Method[];
  notices: string[];
}

const MIN_DOCUMENTS = 50;
const LANGUAGE_SAMPLE = { texts: 50, characters: 4000 };
const NO_BACKGROUND =
  'No background was given, and the shipped ones fit only the bundled encoder, so text is compared with the clean text alone. A background finds more.';

export async function fitProfile(
  fitting: Fitting,
  { backend, stock }: { backend: Backend; stock: Stock },
  observer: Observer = {},
): Promise<FitSummary & { profile: Profile }> {
  const { background, maxCharacters } = fitting;
  const { fitted, heldOut } = holdOut(drawExcerpts(fitting.clean, 'clean text', maxCharacters));
  const donor = background && 'gaussians' in background ? background : undefined;
  if (donor && donor.encoder !== backend.encoder.id) {
    throw new UserError(
      `The background of "${donor.name}" was fitted with another encoder. Give files or a dataset as the background.`,
    );
  }
  const others =
    background && 'documents' in background
      ? drawExcerpts(background.documents, 'background text', maxCharacters)
      : undefined;

  const shortage =
    findShortage(fitted, 'clean text that is not held out', backend) ??
    (others && findShortage(others, 'background', backend));
  const methods = chooseMethods(fitting.methods, shortage, donor);
  const notices = [
    ...(background ? [] : [NO_BACKGROUND]),
    ...(shortage && !fitting.methods ? [shortage] : []),
  ];
  const borrowed =
    donor &&
    new Map(
      methods.map((method) => [TRAITS[method].level, gaussiansFor(donor, method).background]),
    );

  const levels = uniq(methods.map((method) => TRAITS[method].level));
  const [ofClean, ofOthers, ofThresholds] = divideProgress(
    observer,
    [fitted, others ?? [], heldOut].map(
      (excerpts, i) => countSentences(excerpts) * (i < 2 ? 1 : methods.length / 2),
    ),
  );
  const cleanRows = await embedLevels(fitted, levels, backend, ofClean);
  const otherRows = others && (await embedLevels(others, levels, backend, ofOthers));
  const profile: Profile = {
    name: fitting.name,
    encoder: backend.encoder.id,
    encoderName: backend.encoder.name,
    background: donor?.background ?? background?.name ?? 'none',
    thresholds: {},
    gaussians: {},
  };
  for (const level of levels) {
    observer.signal?.throwIfAborted();
    profile.gaussians[level] = {
      clean: await fitShrunk(cleanRows[level], backend),
      background:
        borrowed?.get(level) ??
        (await (otherRows
          ? fitShrunk(otherRows[level], backend)
          : fitSphere(cleanRows[level], backend))),
    };
  }
  profile.thresholds = await fitThresholds(
    methods,
    heldOut,
    { backend, profile },
    stock,
    ofThresholds,
  );
  return {
    profile,
    methods,
    notices,
    fittedSentences: countSentences(fitted),
    heldOutSentences: countSentences(heldOut),
  };
}

/** Decides from the beginnings of evenly spaced texts. */
export function isInEnglish(texts: readonly SourceText[]): boolean {
  const stride = Math.ceil(texts.length / LANGUAGE_SAMPLE.texts);
  const sentences = texts
    .filter((_, i) => i % stride === 0)
    .flatMap(
      ({ text, format }) =>
        parseDocument(text.slice(0, LANGUAGE_SAMPLE.characters), format).sentences,
    );
  return findDocumentLanguage(sentences).code === 'en';
}

/** Returns a message if there are too few documents for a document-level Gaussian. */
function findShortage(
  excerpts: readonly Excerpt[],
  role: string,
  { tokens }: Backend,
): string | undefined {
  const count = sumBy(
    excerpts.slice(0, MIN_DOCUMENTS),
    (excerpt) => sectionsOf(excerpt, tokens).length,
  );
  if (count >= MIN_DOCUMENTS) return undefined;
  const names = METHODS.filter((method) => TRAITS[method].level === 'document').join(' and ');
  return (
    `${names} cannot be fitted: they need ${MIN_DOCUMENTS} documents, a long one counting ` +
    `once for every ${SECTION_TOKENS} tokens, and the ${role} has ${count}.`
  );
}

function chooseMethods(
  asked: readonly Method[] | undefined,
  shortage?: string,
  donor?: Profile,
): Method[] {
  const isPossible = (method: Method): boolean => !shortage || TRAITS[method].level !== 'document';
  const hasBackground = (method: Method): boolean =>
    !donor || TRAITS[method].level in donor.gaussians;
  if (!asked) return METHODS.filter(isPossible).filter(hasBackground);
  if (!asked.every(isPossible)) throw new UserError(shortage);
  return METHODS.filter((method) =>
    asked.some((each) => each === method || TRAITS[each].needs === method),
  );
}
