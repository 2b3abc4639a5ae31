/** The stock phrases of mail and web pages. Each is tested on one sentence, as `wordsOf` gives it. */

const ADDRESS = /[<([]? ?(?:https?:\/\/|mailto:|www\.)\S+(?: [>)\]])?/gi;
const ORNAMENT = /^(?!\(c\))[^\p{L}\d©"“'‘>]+|(?<=[\p{L}\d])[^\p{L}\d]+$/gu;

/** Without its links' addresses, and the marks at its ends. */
export function wordsOf(sentence: string): string {
  const words = sentence.replaceAll('’', "'").replace(ADDRESS, ' ');
  return words.replace(/[\s\p{Cf}]+/gu, ' ').replace(ORNAMENT, '');
}

function anyOf(...patterns: string[]): string {
  return `(?:${patterns.join('|')})`;
}

function opening(...patterns: string[]): RegExp {
  return new RegExp(`^${anyOf(...patterns)}(?![a-z])`, 'i');
}

function whole(...patterns: string[]): RegExp {
  return new RegExp(`^${anyOf(...patterns)}$`, 'i');
}

const MAIL = '(?:e-?mail|mail|message|newsletter|communication|notification|update|alert|digest)s?';
const THIS_MAIL = `(?:this|these|our|such) (?:\\w+ )?${MAIL}`;
const NETWORK =
  '(?:facebook|twitter|x|instagram|linkedin|youtube|pinterest|tiktok|threads|bluesky|mastodon|reddit|whatsapp|social media)';
const NETWORKS = `${NETWORK}(?:(?:[ ,|/&·•]|\\band\\b|\\bor\\b)+(?:on )?${NETWORK})*`;
const DEVICE =
  '(?:iphone|ipad|ipod|android|blackberry|samsung|galaxy|pixel|huawei|xperia|smartphone|phone|mobile|tablet|device|windows|ios|mac)';
const CARRIER = '(?:apple|google|verizon|t-mobile|at&t|wireless|[45]g|lte|[sa]?\\d+|pro)';
const APP = '(?:outlook|(?:yahoo|proton|aol|windows|samsung) ?mail|mail|gmail|thunderbird)';
const CLICK = '(?:please )?(?:(?:click|tap) here to |you (?:can|may) )?';
const ON_THE_WEB = '(?:in (?:your |a |the )?(?:web )?browser|online|on the web|as a web ?page)';

/** What a mail program adds under a message. */
export const APP_LINE = whole(
  `sent (?:from|via|using) (?:my|an?) (?:${CARRIER} ){0,4}${DEVICE}(?:,? (?:${CARRIER}|${DEVICE})){0,5}(?: on the [\\w&-]+(?: \\w+){0,3} network)?`,
  `sent (?:from|via|with|using) ${APP}(?: (?:for|on) ${DEVICE}(?: 1\\d)?| mobile| secure email)?`,
  `(?:get|download) ${APP} for ${DEVICE}`,
);

export const WEB_VERSION = whole(
  `${CLICK}(?:view|read|open|see) (?:(?:this|the) (?:${MAIL}|post|issue) )${ON_THE_WEB}(?: here| at)?`,
  `${CLICK}(?:view|read|open|see) (?:it |this )?(?:in (?:your |a )?(?:web )?browser|as a web ?page)`,
  `view online|(?:view (?:the )?)?(?:web|online|browser) version`,
  `(?:having )?(?:trouble|problems?|difficulty) (?:viewing|reading|seeing) this ${MAIL}`,
  `(?:can't|cannot|unable to) (?:see|view|read) (?:this ${MAIL}|(?:the )?images)(?: properly| correctly)?`,
  `(?:is )?(?:this )?${MAIL} not displaying (?:correctly|properly)`,
  `if (?:you (?:are having trouble|can't|cannot) \\w+ this ${MAIL}|this ${MAIL} (?:is not|isn't|does not|doesn't) display\\w*)(?: properly| correctly)?,? (?:please )?(?:click here|view it)[\\w ]{0,40}`,
);
/** What may follow the offer of a web version on its line. */
export const WEB_VERSION_LINK = whole(
  '',
  '(?:please )?click here',
  `${CLICK}(?:view|read|open) it ${ON_THE_WEB}`,
);

/** Opens the footer of a mailing or a list. */
export const FOOTER = opening(
  `you(?:'re| are| have|'ve)? (?:receiv(?:ed|ing)|getting|got) (?:${THIS_MAIL}|this)(?: from [^,]{1,50}?)? (?:because|as|since) (?:you(?:'re| are| have|'ve| were)? (?:an? |our )?(?:\\w+ly )?(?:subscri\\w+|signed up|opted|joined|registered|mentioned|watching|customer|member|on (?:our|the) (?:\\w+ )?list)|of your subscription)`,
  `you(?:'re| are) (?:currently )?subscribed (?:to .{1,60} )?as \\S+@`,
  `this ${MAIL} was (?:sent to|intended for) \\S+@\\w+`,
  `(?:to|if you (?:wish|want|would like|'d like) to) (?:unsubscribe|opt[- ]out of|be removed from this|stop receiving)(?: .{0,90}?)?(?:$(?<=unsubscribe|list|e-?mails)|,? (?:please |just |simply )?(?:click|visit|send (?:an? )?(?:blank |empty )?${MAIL}|e-?mail \\S+@|go to|follow this|use this|reply with|(?:change|update) your))`,
  `if you(?: would|'d)? (?:no longer (?:wish|want) to|(?:do not|don't) (?:wish|want) to|(?:rather|prefer) not(?: to)?) (?:receive|get|hear) .{0,120}(?:unsubscribe|opt[- ]out|click here|preferences)`,
  `(?:(?:don't|no longer) (?:want|wish)|want to (?:change how you receive|stop))(?: to)?(?: receive| get| receiving| getting)? ${THIS_MAIL}(?: any ?more)?$`,
  `${CLICK}unsubscribe (?:here|instantly|at any time|any ?time|or (?:manage|update|change)|from (?:this|our|these|all|future) (?:\\w+ )?(?:list|${MAIL}))(?=$|[ ,]+(?:here|by|at|or|and|update|manage|via|using)\\b| ?[|·•])`,
  `(?:click|tap) here to (?:unsubscribe|opt[- ]out)`,
  `${CLICK}(?:update|manage|change) your (?:\\w+ )?(?:preferences|subscription|settings) or unsubscribe`,
  `reply to this email directly, view it on`,
  `(?:please )?add [^\\s@]+@\\S+ to your (?:address book|safe senders)`,
);
export const COPYRIGHT = /^(?:(?:©|\(c\)|copyright) ?){1,2}(?=.{0,60}\d{4})/i;
export const POSTAL_ADDRESS = opening('our mailing address is');
export const RIGHTS_RESERVED = /\ball rights reserved\b/i;

/** Opens the small print that a firm's server adds. */
export const SMALL_PRINT = opening(
  `(?:(?:confidentiality notice|disclaimer|notice|important|confidential)\\W+)?(?:this|the (?:information|contents?) (?:contained |transmitted )?(?:in|of) this) (?:electronic |e-?mail )?(?:${MAIL}|transmission).{0,100}(?:confidential|privileged).{0,140}(?:intended (?:solely|only|exclusively|for the|recipients?)|addressees?|privileged)`,
  `this ${MAIL} (?:has been|was) (?:checked|scanned) for (?:viruses|malware)`,
  `(?:please )?(?:consider|think of|think about) the environment before printing`,
);
/** Small print, if the sentence after it is `MISDELIVERY`. */
export const CONFIDENTIAL = opening(`(?:this|the \\w+ (?:in|of) this) ${MAIL}.{0,80}confidential`);
export const MISDELIVERY = opening(
  `if you (?:are not the (?:intended|named)|(?:have )?received? (?:it|this)[\\w -]{0,20} (?:in error|by mistake))`,
);

/** A web page's or a mailing's call to its reader, from start to end. */
export const APPEAL = whole(
  'follow us(?: on)?|connect with us',
  `(?:follow|find|like|join|connect with) us(?: on)?:? ${NETWORKS}(?: for (?:more|the latest|updates)[\\w ]{0,30})?`,
  `share (?:this(?: \\w+)? )?(?:on|via):? ${NETWORKS}|share this (?:article|story|post|page)(?: with (?:your )?friends)?`,
  `${CLICK}(?:subscribe|sign up) (?:now |today |for free )?(?:(?:to|for) our (?:\\w+ ){0,2}newsletter|to (?:receive|get) (?:new posts|the latest))[^?]{0,80}`,
  `(?:we use|(?:this|our) (?:web)?site uses) cookies(?: and [\\w ]{1,30})? (?:to (?:improve|enhance|give|ensure|provide|personali[sz]e|analy[sz]e|make)|for (?:analytics|advertising)).{0,200}`,
  `by (?:continuing|using (?:this|our) (?:web)?site|clicking).{0,80} you (?:agree|accept|consent).{0,100}cookie.{0,40}`,
  `forward (?:this(?: ${MAIL})? )?to a friend`,
);

/** The rest of a notice speaks of these. */
export const NOTICE_TALK =
  /\b(?:(?:un)?subscri\w+|opt[- ]out|preferences|privacy|cookies?|mailing (?:list|address)|rights reserved|trademarks?|recipients?|addressee|the sender|prohibited|unauthori[sz]ed|liability|viruses|in error|registered (?:in|office)|(?:not|don't) reply|(?:view|to) this (?:discussion|group)|click here|learn more|message id|receiv(?:ed|ing) this (?:e-?mail|message))\b|^thank you$/i;
/** May come before a footer's stock phrase on its line. */
export const FOOTER_LEAD = /^(?:we|you|if you|don't|not|no longer)\b/i;

const LINKS = anyOf(
  NETWORK,
  'unsubscribe|opt[- ]out|subscribe|website|share|tweet|forward|contact(?: us)?|help(?: cent(?:er|re))?',
  '(?:(?:manage|update|edit|change) )?(?:your |my )?(?:e-?mail |subscription |notification )?(?:preferences|settings|subscriptions?|profile)',
  'privacy(?: policy| notice| statement)?|cookie policy|terms(?: of (?:use|service)| (?:and|&) conditions)?',
);
/** The words of one link in a footer's row. */
export const FOOTER_LINK = whole(LINKS);
/** A writer's list of pages seldom has one of these. */
export const SITE_CONTROL = whole('subscribe|(?:sign|log) ?(?:in|up)|skip to (?:main )?content');
export const MENU_LINK = whole(
  LINKS,
  'home|news|menu|search|about(?: us)?|blog|shop|careers|sitemap|advertise(?:ment)?|register|(?:sign|log) ?(?:in|up)|my account|skip to (?:main )?content',
);
/** What a web page says, and also a writer at times. The model tells which. */
export const PAGE_TALK = opening(
  '(?:click|tap) here (?:to (?:subscribe|sign up|read more|learn more|accept)|for more)',
  `(?:follow us|like us|share this(?: \\w+)?) on ${NETWORK}`,
  '(?:subscribe|sign up) (?:now|today|(?:to|for) our)',
  '(?:we use|(?:this|our) (?:web)?site uses) cookies',
  '(?:all rights reserved|accept (?:all )?cookies|advertisement|sponsored content|skip to (?:main )?content|back to top|share this|read more)$',
);

/** One person speaks, which a notice never does. */
export const OWN_VOICE = /\b(?:I|[Mm]e|[Mm]y|i'm|i'll)\b(?! (?:preferences|account|subscription))/;
