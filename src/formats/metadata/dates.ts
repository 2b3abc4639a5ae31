import { memoize, range } from 'es-toolkit';

const YEAR = String.raw`(?<year>(?:19|20)\d\d)`;
const DAY = String.raw`(?<day>\d\d?)`;
const MONTH_NAME = String.raw`(?<name>[\p{L}\p{M}]{3,15})\.?`;
/** `2024-05-03`, `2024/5/3` and `2024年5月3日`. */
const YEAR_FIRST = new RegExp(
  String.raw`(?<!\d)${YEAR}(?:[-/]|[.年년] ?)(?<month>\d\d?)(?:[-/]|[.月월] ?)${DAY}(?!\d)`,
);
const COMPACT = new RegExp(String.raw`^${YEAR}(?<month>\d\d)(?<day>\d\d)(?:T|\d{4}|$)`);
const YEAR_LAST = new RegExp(
  String.raw`(?<![\d.])${DAY}(?<mark>[-/.]) ?(?<month>\d\d?)\k<mark> ?${YEAR}(?!\d)`,
);
/** `3rd May 2024`, `3. Mai 2024` and `3 de mayo de 2024`, then `May 3, 2024`, then `2024 May 3`. */
const IN_WORDS = [
  String.raw`(?<![\d:])${DAY}(?:st|nd|rd|th|er|[.º])?[ -]?(?:de |of )?${MONTH_NAME},?[ -](?:del? )?${YEAR}(?!\d)`,
  String.raw`(?<!\p{L})${MONTH_NAME} ${DAY}(?:st|nd|rd|th)?(?:, ?| )(?:[\d:]{8} [A-Z]+ )?${YEAR}(?!\d)`,
  String.raw`(?<!\d)${YEAR} ${MONTH_NAME} ${DAY}(?![\d:])`,
].map((source) => new RegExp(source, 'iu'));
/** Also tried for month names, as many sites declare the wrong language. */
const COMMON_LANGUAGES = ['en', 'de', 'fr', 'es'];
/** A site that has no date for a page may write time zero, which west of Greenwich is in 1969. */
const UNIX_EPOCH = ['1970-01-01', '1969-12-31'];

/** The first full date in the text as `YYYY-MM-DD`, in the time zone that it was written in. */
export function findDate(text: string, language?: string): string | undefined {
  if (!/(?:19|20)\d\d/.test(text)) return undefined;
  const ordered = (YEAR_FIRST.exec(text) ?? COMPACT.exec(text))?.groups;
  if (ordered) return isoDate(ordered.year, Number(ordered.month), Number(ordered.day));
  for (const pattern of IN_WORDS) {
    const { year, name, day } = pattern.exec(text)?.groups ?? {};
    const month = name && monthNamed(name.toLowerCase(), language);
    if (month) return isoDate(year, month, Number(day));
  }
  const digits = YEAR_LAST.exec(text)?.groups;
  if (!digits) return undefined;
  const [first, second] = [Number(digits.day), Number(digits.month)];
  if (second > 12) return isoDate(digits.year, first, second);
  // In English, 03/05/2024 is May to some writers and March to others.
  const isOrderUnknown = digits.mark !== '.' && /^en(?:-US)?$/.test(language ?? 'en');
  if (isOrderUnknown && first <= 12 && first !== second) return undefined;
  return isoDate(digits.year, second, first);
}

function isoDate(year: string, month: number, day: number): string | undefined {
  const date = new Date(Date.UTC(Number(year), month - 1, day));
  if (date.getUTCMonth() !== month - 1) return undefined;
  const iso = date.toISOString().slice(0, 10);
  return UNIX_EPOCH.includes(iso) ? undefined : iso;
}

/** The month's number, from 1. The name may be abbreviated, as in `Sept`. */
function monthNamed(name: string, language = 'en'): number | undefined {
  for (const each of [language.split('-')[0], ...COMMON_LANGUAGES]) {
    const month = monthsOf(each).findIndex((forms) => forms.some((form) => form.startsWith(name)));
    if (month >= 0) return month + 1;
  }
  return undefined;
}

/** Each month's name, both alone and in a date, as Polish and Russian inflect it. */
const monthsOf = memoize((language: string): string[][] => {
  const formats = [undefined, 'numeric' as const].map(
    (day) => new Intl.DateTimeFormat(language, { day, month: 'long', calendar: 'gregory' }),
  );
  return range(12).map((month) =>
    formats
      .flatMap((format) => format.formatToParts(new Date(2020, month, 15)))
      .flatMap(({ type, value }) => (type === 'month' ? value.toLowerCase() : [])),
  );
});
