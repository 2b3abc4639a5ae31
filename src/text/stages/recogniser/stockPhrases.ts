/** What recognisers learnt from the ends of subtitle files, and what subtitle sites add to them. */
export type Stock =
  /** Names a site or a service, as nobody does in speech. */
  | 'signed'
  /** Names a person: a credit in subtitles, but perhaps a fact in another text. */
  | 'credit'
  /** A presenter may have said it. */
  | 'goodbye'
  | 'address';

const anyOf = (...patterns: string[]): string => `(?:${patterns.join('|')})`;
const matcher = (pattern: string): RegExp => new RegExp(pattern, 'iu');

const SUBTITLING = anyOf(
  'sub(?:title[sd]?|titling|s|bed)',
  '(?:closed[- ])?caption(?:s|ed|ing)',
  '(?:re-?)?sync(?:ed|hed|hroni[sz](?:ed|ation))?',
);
const WRITING = 'transcri(?:bed|pt|ption)|translat(?:ed|ions?)';
const OTHER_WORK = anyOf(
  'correct(?:ed|ions?)|edit(?:ed|ing)|ripped|encoded|timing|improved|fixed|reviewed',
  'provided|created|made|made possible|sponsored|performed|produced|paid for|brought to you',
  'english|sdh|and|&(?:amp;)?',
);
const WORK = anyOf(SUBTITLING, WRITING, OTHER_WORK);
const LEAD = matcher(
  `^${anyOf(
    `(?:${WORK},?[ /]){1,6}by:? `,
    `(?:${SUBTITLING}|transcription): `,
    '(?:translator|transcriber): (?=.* reviewer: )',
    'untertitel(?:ung)?(?::| von| der| des| im auftrag de[rs]| aufgrund der) ',
    'sous-titr(?:es|age)(?: ?:| (?:réalisés? |faits? )?(?:par|para|pour)) ',
    'subt[ií]tulos (?:realizados |hechos |creados )?por ',
    'legenda(?:s|do) (?:por|pela) ',
    'sottotitoli (?:creati |e revisione )?(?:da|dalla|di|a cura di) ',
    'ondertitel(?:s|d|ing) (?:ingediend )?door ',
    'napisy (?:stworzone |wykonane )?przez ',
    '(?:danske |under)?tekst(?:er|et|ing) a[fv] ',
    '(?:undertexter|textning) (?:av|från) ',
    'субтитры (?:сделал|создавал|подготовил|делал)а? ',
    'редактор субтитров ',
    'altyazı:? ',
    '(?:中文)?字幕 ?(?:由|by|志愿者|提供)',
  )}`,
);
/** A lecturer may well say who translated or edited a work. */
const NO_SUBTITLING = matcher(`^(?:${anyOf(WRITING, OTHER_WORK)},?[ /])+by`);
const ONLY_OTHER_WORK = matcher(`^(?:${OTHER_WORK},?[ /])+by`);
const SERVICE =
  /\w\.(?:com|org|net|ai|io|tv|co|mx|info)\b|\bwww\.|https?:|\b(?:community|CastingWords|ESO|ZDF|DimaTorzok)\b/i;
const IN_A_NAME = matcher(
  `^${anyOf(WORK, "by|the|of|at|for|community|team|für|funk|de|del|la|van|von|d['’].+", 'comuni[dt].+|communauté|gemeenschap|społeczność')}$`,
);
const IN_A_SENTENCE =
  /\b(?:is|are|was|were|not|you|we|they|it|that|this|have|has|please|then|now|hand|default|\w+sel(?:f|ves)|tomorrow|tonight|noon|\w+day)\b(?!\.\w)|\?/i;
const LONGEST_NAME = 10;

const BROADCASTER =
  /^(?:(?:Copyright |© ?)?(?:WDR|SWR|ZDF|NDR|MDR),? 20\d\d|Sous-titrage (?:ST' ?\d+|Société Radio-Canada))$/;
const ADDRESS = /^(?:for )?(?:https?:\/\/|www\.)\S+$/i;
const GOODBYE = matcher(
  `^${anyOf(
    'thank(?:s| you)(?: (?:so|very) much| all)? for watching(?: this video)?(?:,? and (?:please subscribe|see you next time))?',
    "(?:please |don['’]t forget to )(?:like,? (?:comment,? |share,? )?and )?subscribe(?: to (?:my|our|the) channel)?",
    'like and subscribe|subscribe to (?:my|our) channel',
    "(?:i['’]ll )?see you in the next video",
    "vielen dank fürs zuschauen|merci d['’]avoir regardé(?: cette vidéo)?",
    'gracias por ver(?: el v[ií]deo)?|obrigad[oa] por assistir|grazie per la visione',
    'спасибо за просмотр|продолжение следует|i̇?zlediğiniz için teşekkür ederim',
    'ご視聴ありがとうございました|시청해 ?주셔서 감사합니다|[谢謝感][谢謝][观觀]看',
  )}$`,
);

const SUBTITLE_SITE =
  /(?:subtitles?|subs|opensubtitles|addic7ed|subscene|podnapisi|osdb|\byts|\byify)\.[a-z]{2,4}\b/i;
const PITCH =
  /advertise your|\bVIP member|remove all ads|rate this subtitle|downloaded from|official \w+ (?:movies )?site|best watched using|watch (?:any|online)|free browser extension|subtitles for any/i;

/** `phrase` is one sentence or line, with single spaces. */
export function nameStock(phrase: string): Stock | undefined {
  // A dash before words and none after them is a bullet.
  const framed = /^(?:[[(]|[-=~*♪ ]{2,}(?=.*[-=~*♪]$))(.*?)[-=~*♪ )\].]*$/.exec(phrase)?.[1];
  const words = (framed ?? phrase).replace(/^¡|[.!…。！ ]+$/g, '');
  if (GOODBYE.test(words)) return 'goodbye';
  if (ADDRESS.test(words)) return 'address';
  if (BROADCASTER.test(words)) return 'credit';
  const lead = LEAD.exec(words)?.[0];
  if (!lead || ONLY_OTHER_WORK.test(lead)) return undefined;
  const name = words.slice(lead.length);
  const parts = name.split(/,? /);
  if (!name || parts.length > LONGEST_NAME || IN_A_SENTENCE.test(name)) return undefined;
  const common = parts.filter((part) => /^\p{Ll}+$/u.test(part) && !IN_A_NAME.test(part));
  if (SERVICE.test(lead + name) && common.length <= 1) return 'signed';
  const isSentence = /^\p{Ll}/u.test(lead) || /\p{Ll}[.!]$/u.test(phrase);
  if (isSentence && NO_SUBTITLING.test(lead)) return undefined;
  // One word in lower case may be a nickname.
  const isNickname = parts.length === 1 && !isSentence;
  return common.length === 0 || isNickname ? 'credit' : undefined;
}

/** `cue` is the whole of one. */
export function isAdvertisement(cue: string): boolean {
  if (!SUBTITLE_SITE.test(cue)) return /^advertise your product or brand here/i.test(cue);
  return PITCH.test(cue) || /^\W*\S+\W*$/.test(cue);
}
