import { decodeHTMLStrict } from 'entities/decode';
import { applyEdits } from '../../text/edits';
import { findTracking } from '../../text/tracking';
import type { HtmlConversion } from '../documents/html/convert';
import {
  isSiteRoot,
  locationOf,
  type LabelledElement,
  type PageHead,
} from '../documents/html/head';
import { authorsAfterBy, authorsIn, joinAuthors, markedAuthors } from './authors';
import { findDate } from './dates';
import type { Metadata } from './fields';
import { LinkedData, textIn } from './jsonLd';
import { SiteNames } from './siteNames';
import { chooseTitle } from './title';
import { firstOf, known, languageTag, lettersOf, oneLine } from './values';
import { type PageHeading, VisibleText } from './visible';

/** The names of `meta` elements, in lower case, the most trusted first. */
const METAS = {
  title: ['citation_title', 'og:title', 'twitter:title', 'dc.title', 'dcterms.title', 'title'],
  author: [
    'author',
    'article:author',
    'dc.creator',
    'dcterms.creator',
    'parsely-author',
    'sailthru.author',
    'byl',
    'authors',
    'og:article:author',
  ],
  published: [
    'article:published_time',
    'og:article:published_time',
    'og:published_time',
    'citation_publication_date',
    'citation_date',
    'datepublished',
    'parsely-pub-date',
    'dc.date.issued',
    'dcterms.issued',
    'pubdate',
    'publishdate',
    'publish-date',
    'publish_date',
    'publication_date',
    'published_time',
    'article:published',
    'sailthru.date',
    'dcterms.created',
    'dc.date.created',
    'datecreated',
  ],
  /** These may be the date of the last change. */
  date: ['dc.date', 'dcterms.date', 'date'],
  site: ['og:site_name', 'citation_journal_title', 'application-name'],
  language: ['content-language', 'og:locale', 'dc.language', 'citation_language'],
};
const AUTHOR_CLASS = /author|byline|autor|auteur|writer|username/i;
const DATE_CLASS = /(?<!up)date|datum|publish|posted|time|fecha/i;
const CHANGED = /updated|modified|edited|aktualisiert|geändert|mis à jour|actualizad/i;

/** Prefers JSON-LD and `meta` elements, and falls back on the text beside the title. */
export function readMetadata(converted: HtmlConversion, baseUrl?: string): Metadata {
  const { head } = converted;
  const { address: own, origin } = locationOf(head);
  // A base URL that is just the site's root is seldom the page's address, so prefer the page's own.
  const given = baseUrl === undefined || isSiteRoot(baseUrl) ? (own ?? baseUrl) : baseUrl;
  const address = given && URL.canParse(given) ? withoutTracking(new URL(given).href) : undefined;
  const page = new MetadataReader(
    head,
    new LinkedData(head.jsonLd),
    new VisibleText(converted),
    address ?? origin,
  );
  return known({
    title: page.title,
    author: page.author(),
    published: page.published(),
    url: address,
    site: page.site,
    language: page.language,
  });
}

function withoutTracking(url: string): string {
  return applyEdits(
    url,
    findTracking(url).map((span) => ({ ...span, newText: '' })),
  );
}

class MetadataReader {
  readonly title?: string;
  readonly site?: string;
  readonly language?: string;
  readonly #siteNames: SiteNames;
  readonly #heading?: PageHeading;
  readonly #metas = new Map<string, string[]>();

  constructor(
    private readonly head: PageHead,
    private readonly data: LinkedData,
    private readonly visible: VisibleText,
    private readonly address?: string,
  ) {
    for (const { content, name, property, itemprop, 'http-equiv': header } of head.metas) {
      for (const key of content ? [name, property, itemprop, header] : []) {
        if (!key) continue;
        const values = this.#metas.get(key.toLowerCase());
        if (values) values.push(content!);
        else this.#metas.set(key.toLowerCase(), [content!]);
      }
    }
    const { works, articles } = data;
    this.language = firstOf(
      [head.language, ...this.#meta(METAS.language), textIn(works.at(0)?.inLanguage)],
      languageTag,
    );

    const host = address ? new URL(address).hostname.replace(/^www\./, '') : '';
    const names = lines([
      ...this.#meta(METAS.site),
      ...data.names(data.ofType(/^WebSite$/)),
      ...data.names(works.at(0)?.publisher),
    ]).filter((name) => !/^https?:/.test(name));
    const logos = visible.homeLinks(host);
    // Some sites give each page's whole title as their name.
    const name = names[0] === head.title ? names[0]?.split(' | ').at(-1) : names.at(0);
    this.site = name ?? (host || undefined);

    const declared = lines([
      textIn(articles.at(0)?.headline),
      ...this.#meta(METAS.title),
      head.title,
    ]);
    this.#siteNames = new SiteNames(
      names[0] === name ? [...names, ...logos] : [name!, ...logos],
      host,
    );
    const title = chooseTitle(declared, visible, this.#siteNames);
    [this.title, this.#heading] = [title.text, title.heading];
  }

  author(): string | undefined {
    const { data, head, visible } = this;
    const isAuthor = ({ attributes: { itemprop = '', rel = '' } }: LabelledElement): boolean =>
      /\b(?:author|creator)\b/i.test(`${itemprop} ${rel}`);
    const heading = this.#heading;
    const declared = (names: string[]): string | undefined => joinAuthors(names, this.#siteNames);
    // Journals write "Surname, Name", which could not be told from two authors.
    const scholars = this.#metaValues('citation_author').map((name) =>
      name.replace(/^([^,]+), ([^,]+)$/, '$2 $1'),
    );
    const near = heading ? visible.linesNear(heading) : [];
    const shown = firstOf(near, authorsAfterBy);
    const given =
      declared(scholars) ??
      firstOf(data.works, ({ author, creator }) => declared(data.names(author ?? creator))) ??
      firstOf(METAS.author, (name) => declared(this.#metaValues(name)));
    // Many sites declare the account that posted a page, and name the writer only in the byline.
    if (
      given &&
      shown?.includes(' ') &&
      !lettersOf(near.join()).includes(lettersOf(given.split(',')[0]))
    )
      return shown;
    return (
      given ??
      firstOf(head.labelled.filter(isAuthor).slice(0, 3), ({ text }) => markedAuthors(text)) ??
      shown ??
      (heading &&
        (firstOf([visible.firstPoster(heading)], (name) => declared([name])) ??
          firstOf(visible.named(AUTHOR_CLASS, heading), authorsIn) ??
          firstOf(visible.authorLinks(heading), authorsIn)))
    );
  }

  published(): string | undefined {
    return firstOf(this.#dates(), (text) => findDate(text, this.language));
  }

  /** The texts that may hold the date of publication, the most trusted first. */
  *#dates(): Generator<string | undefined> {
    const { data, head, visible } = this;
    const valueOf = ({ attributes: { datetime, content }, text }: LabelledElement): string =>
      `${datetime ?? content ?? ''} ${text}`;
    for (const work of data.articles) yield textIn(work.datePublished ?? work.dateCreated);
    yield* this.#meta(METAS.published);
    for (const each of head.labelled) {
      if (/\bdate(?:Published|Created)\b/i.test(each.attributes.itemprop ?? ''))
        yield valueOf(each);
    }
    for (const work of data.works) yield textIn(work.datePublished);
    yield* this.#meta(METAS.date);
    yield this.address?.replace(/[?#].*/, '');
    const times = head.labelled.filter(({ tag }) => tag === 'time');
    if (this.#heading) {
      const near = visible.linesNear(this.#heading);
      for (const time of times) {
        if (time.text && near.some((line) => line.includes(time.text))) yield valueOf(time);
      }
      yield* visible.named(DATE_CLASS, this.#heading);
      yield* near.filter((line) => !CHANGED.test(line));
      yield* near;
    }
    for (const time of times) {
      if ('pubdate' in time.attributes || /publish|entry-date/.test(time.attributes.class ?? ''))
        yield valueOf(time);
    }
    if (times.length === 1) yield valueOf(times[0]);
  }

  /** The first value of each name. */
  #meta(names: readonly string[]): string[] {
    return names.flatMap((name) => this.#metaValues(name).slice(0, 1));
  }

  /** Decodes entities again, as many sites escape these values twice. */
  #metaValues(name: string): string[] {
    return this.#metas.get(name)?.map((value) => decodeHTMLStrict(value)) ?? [];
  }
}

function lines(texts: readonly (string | undefined)[]): string[] {
  return [...new Set(texts)].flatMap((text) => oneLine(text) ?? []);
}
