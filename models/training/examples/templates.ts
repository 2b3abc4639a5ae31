// Model-written patterns for the kinds of text that the public data lacks.
import type { Random } from '../../../src/research/random';

const SLOTS: Record<string, string[]> = {
  name: 'Ada Amir Bea Carlos Chen Dana Eli Femi Greta Hugo Ines Jo Kai Lena Marco Nia Omar Pia Raj Sam Tess Uma Vic Wen Yuki Zoe'.split(
    ' ',
  ),
  surname:
    'Abara Berg Costa Dunn Eze Fischer Gill Haddad Ito Jensen Kaur Lopez Moreau Novak Okoye Park Quinn Rossi Silva Tran'.split(
      ' ',
    ),
  network: 'Facebook Instagram Twitter X Telegram WhatsApp YouTube TikTok LinkedIn'.split(' '),
  firm: [
    'Alder Group',
    'Brightwell Ltd',
    'Corvid Labs',
    'Dunmore & Co',
    'Eastgate Trust',
    'Fenn Media',
    'Galena Inc.',
    'Harbour Council',
  ],
  brand: 'ClearCue TalkType VerbaLink SubSmith EchoScribe RapidText WordForge Captiona'.split(' '),
  field: [
    'Applied Ecology',
    'Public Health',
    'Urban Studies',
    'Materials Science',
    'Economic History',
    'Marine Biology',
    'Education',
  ],
  month:
    'January February March April May June July August September October November December'.split(
      ' ',
    ),
  id: 'el node item data config user btn modal banner player slot tracker options result ctx menu widget frame'.split(
    ' ',
  ),
  site: ['example.com', 'example.org', 'news.example.net', 'mail.example.com'],
};

/** Fills `%name%` from the slots, `%1-9%` with a number, and `⟨a|b⟩` with one of its choices. */
export function fill(pattern: string, random: Random): string {
  return pattern
    .replace(/⟨([^⟩]*)⟩/g, (_, choices: string) => random.pick(choices.split('|')))
    .replace(/%(\d+)-(\d+)%/g, (_, low: string, high: string) =>
      String(random.integer(+low, +high)),
    )
    .replace(/%([a-z]+)%/g, (_, slot: string) => random.pick(SLOTS[slot]));
}

export const MAIL_FOOTERS = [
  'Sent from ⟨my iPhone|my iPad|my Android phone|my Galaxy|my mobile, please excuse typos|Mail for Windows|Yahoo Mail⟩',
  'Get Outlook for ⟨iOS|Android|Mac⟩',
  'This ⟨e-mail|email|message|communication⟩ ⟨and any attachments are|and any files sent with it are|is⟩ ⟨confidential|privileged and confidential⟩ and ⟨intended only|meant solely⟩ for the ⟨addressee|named recipient|person to whom it is addressed⟩. If you ⟨have received it in error|are not the intended recipient⟩, please ⟨notify|tell|contact⟩ the sender ⟨immediately |at once |⟩and delete ⟨it|all copies⟩.',
  '⟨CONFIDENTIALITY NOTICE: |DISCLAIMER: |⟩Any ⟨unauthorised|unauthorized⟩ ⟨use|review|disclosure⟩, copying or distribution ⟨of this message |⟩is ⟨strictly prohibited|forbidden and may be unlawful⟩.',
  '⟨Any views|Opinions⟩ expressed ⟨here|in this email⟩ are those of the ⟨author|sender⟩ and ⟨do not necessarily represent|not⟩ those of %firm%.',
  'Please ⟨consider|think of⟩ the environment before printing⟨ this email| this message|⟩.',
  'You ⟨are receiving|received|got⟩ this ⟨email|message|newsletter⟩ because you ⟨signed up|subscribed|opted in|have an account⟩ ⟨at %site%|with %firm%|on our website⟩.',
  '⟨To stop receiving these emails|If you no longer wish to hear from us|To leave this list⟩, ⟨unsubscribe here|click here|reply with UNSUBSCRIBE|update your preferences⟩.',
  '⟨Unsubscribe|Manage subscription⟩ ⟨·|-|•⟩ ⟨Update preferences|Privacy policy⟩ ⟨·|-|•⟩ ⟨View in browser|Forward to a friend⟩',
  'This ⟨email|message⟩ has been ⟨scanned|checked⟩ for ⟨viruses|malware⟩⟨ by our mail gateway| by antivirus software|⟩.',
  '%firm% is registered in ⟨England and Wales|Scotland|Ireland⟩, ⟨company number|no.⟩ %1000000-9999999%. Registered office: %1-200% %surname% ⟨Street|Road⟩.',
  '⟨Please do not reply to this message|This is an automated message⟩. This mailbox is not monitored.',
  'This email was sent to %id%@%site%⟨.| by %firm%.⟩',
  '⟨Was this forwarded to you|Did a friend send you this|Enjoying this issue⟩? ⟨Sign up|Subscribe⟩ ⟨here|for free|to get your own copy⟩.',
];
export const GREETINGS = [
  '⟨Hi|Hello|Dear|Hey⟩ ⟨%name%|%name%|all|team|everyone|readers|Dr %surname%⟩,',
];
export const SIGN_OFFS = [
  '⟨Best|Thanks|Regards|Kind regards|Cheers|Best wishes|Yours sincerely|Until next week⟩,',
];

export const RUNNING_HEADS = [
  '⟨Journal of|Annals of|Review of|Advances in⟩ %field%⟨ %1-60% (%1995-2025%)|, Vol. %1-60%, No. %1-9%|⟩',
  '%surname% ⟨et al.|and %surname%⟩⟨ / %field%|⟩',
  '%firm% ⟨Annual Report|Technical Note|Handbook|Working Paper|Survey⟩ %1995-2025%',
  '⟨CONFIDENTIAL|DRAFT|Draft – not for circulation|For internal use only|Preprint⟩',
  '⟨CHAPTER|Chapter|Section|Part⟩ %1-14%⟨.|:| –⟩ %field%',
  '© %1995-2025% %firm%⟨. All rights reserved.|⟩',
  '%id%_%1995-2025%⟨.pdf|.docx|.qxd⟩   %1-28%/%1-12%/%10-25%   %10-23%:%10-59%',
  'Downloaded from %site% on %1-28% %month% %2005-2025%',
];
/** `#` stands for the page. */
export const PAGE_NUMBERS = [
  '#',
  '#',
  'Page #',
  'Page # of %20-60%',
  '- # -',
  '— # —',
  '# / %20-60%',
  '[#]',
  'p. #',
];

export const SCRIPT_RESIDUE = [
  '⟨.|#|div.⟩%id%⟨-%id%| .%id%|:hover⟩{⟨position:relative|display:flex|background:#fff|height:%10-400%px⟩;⟨padding:%1-9%px 0|text-align:center|border:0⟩⟨;opacity:.%1-9%|⟩}',
  '@⟨media screen and (min-width:%300-1200%px)|supports (display:grid)⟩{.%id%{⟨display:block|font-size:1.%1-9%rem⟩}}',
  '%id%.%id%(⟨"%id%-%1-99%", |⟩{ %id%: ⟨true|%1-999%|"%id%"⟩, %id%: [%1-999%, %1-999%] });',
  '⟨}|})();|}, false);|]);|</script>|//]]>⟩',
  '<⟨img|script|a|ins⟩ ⟨src|href|data-src⟩="https://%site%/%id%/%100-9999%"⟨ async| target="_blank"| alt=""⟩>',
  '{"@type":"%id%","%id%":{"%id%":%1-9999%,"%id%":⟨true|null|"%id%"⟩}}',
  '%2015-2025%-0%1-9%-%10-28%⟨T| ⟩%10-23%:%10-59%:%10-59%⟨Z|⟩ ⟨WARN|ERROR|INFO⟩ ⟨[%id%] |⟩%id% ⟨failed with status %400-599%|timed out|not found⟩',
  '⟨Warning|Notice|Fatal error|ReferenceError⟩: ⟨Undefined index: %id%|%id% is not defined|Invalid argument supplied⟩ ⟨in /srv/%id%/%id%.php on line %1-900%|at %id%.js:%1-900%⟩',
  '[%2015-2025%-0%1-9%-%10-28% %10-23%:%10-59%:%10-59%] ⟨ERROR|INFO|DEBUG⟩ %id%: ⟨failed to load|connection reset|cache miss⟩ (%100-599%)',
  '⟨var|let|const⟩ %id% = ⟨document.getElementById("%id%")|document.querySelector(".%id%")|{}|[]|window.%id%⟩;',
  'window.%id% = window.%id% || ⟨[]|{}⟩;⟨ %id%.push({ %id%: "%id%" });|⟩',
  '⟨function %id%|function|(function⟩(⟨%id%|⟩) { ⟨return %id%.%id%|%id%.%id%("%id%-%1-99%")|%id%.style.display = "none"⟩; }',
  '%id%.⟨addEventListener|on|push|init|load⟩(⟨"click", |"%id%", |⟩function () { %id%.%id%(); });',
  'if (⟨!%id%|typeof %id% === "undefined"|%id%.length > %0-9%⟩) { %id%(%id%); }',
  '⟨.|#⟩%id%⟨-%id%| > .%id%|⟩ { ⟨display: none|margin: 0 auto|color: #%100-999%|font-size: %10-24%px⟩; ⟨padding: %1-20%px; |⟩}',
  '<⟨div|span⟩ class="%id%-%id%"⟨ id="%id%%1-99%"|⟩>⟨</div>|</span>|⟩',
  '{"%id%": "%id%", "%id%": %1-999%⟨, "%id%": null|⟩}',
  '⟨{{ %id%.%id% }}|[%id% id="%100-9999%"]|<?php echo $%id%; ?>|</div></div>|[object Object]⟩',
];

export const SIGNATURE_LINES = [
  '%firm%',
  '⟨Sales|Support|Office|Account|Project⟩ ⟨Manager|Lead|Director⟩⟨|, %firm%⟩',
  '⟨T|Tel|Mobile|Phone⟩: +%1-49% %100-999% %1000-9999%',
  '⟨www.|https://|%id%@⟩%site%',
  '⟨Follow|Find|Connect with|Like|Join⟩ ⟨us|me⟩ on ⟨LinkedIn|Twitter|Facebook|Instagram|YouTube⟩',
  ...[' | ', ' · '].map((gap) =>
    [
      '⟨Web|Website|Blog|LinkedIn⟩',
      '⟨Twitter|Facebook|GitHub⟩',
      '⟨Instagram|Website|Portfolio⟩',
    ].join(gap),
  ),
];
export const LICENCE_HEADINGS = '⟨License|Licence|Copyright|Legal|Licensing|Copyright and license⟩';
export const LICENCES = '⟨MIT.|BSD.|Apache 2.0.|GPL v3.|Released under the MIT license.|⟩';
export const QUOTING =
  '⟨The|A|Its|Their⟩ ⟨sign|notice|page|banner|message|leaflet⟩⟨| on the door| below it⟩ ⟨said|read|says|reads⟩⟨:|,⟩';

export const CREDITS = [
  '⟨Translator|Transcriber|Translation⟩: %name% %surname%\n⟨Reviewer|Editor⟩: %name% %surname%',
  '⟨Subtitles|Captions|Subtitled|Transcribed⟩ by⟨ |\n⟩⟨%name% %surname%|%site%|%firm%⟩',
  '⟨Transcription|Transcript|Captioning|Subtitling|Closed captions|Timing|Sync|Audio description⟩ ⟨by|by|provided by|courtesy of⟩ ⟨%name% %surname%|%site%|%firm%|%brand%|%brand%⟩',
  '⟨Support us and become a VIP member|Advertise here|Get more subtitles|Watch online⟩⟨| today| now⟩⟨ |\n⟩at www.%site%',
];
export const MAKERS = [
  '%name% %surname%',
  '%firm%',
  '⟨|www.|https://⟩%site%',
  '%id%%1-99%',
  '%brand%',
];

/** What a writer puts before words that are quoted or listed. */
export const INTRODUCTIONS = [
  '⟨The|Our|Their|The old|The proposed⟩ ⟨text|wording|notice|page|draft|template|site|sign⟩ ⟨says|reads|should say|now has|ends with|shows⟩:',
  '⟨Here is|This is|Below is⟩ ⟨what they sent|what I see|what we need|the list|my suggestion|what is left⟩:',
  '⟨Still to do|Missing|To discuss|Topics|Examples|Sections|Please check these|I would keep|For %month%⟩:',
];

export const RESIDUE = [
  'Ã¢â‚¬Â',
  'â€‹',
  'Â ',
  'ï¿½',
  '\ufffd',
  '\ufffd\ufffd',
  'Ãƒâ€š',
  'â€¢',
  'ï»¿',
  '&nbsp;',
  '&amp;nbsp;',
  '&#8203;',
  '\\u00a0',
  '\\xc2\\xa0',
  '(cid:%1-200%)',
  'ðŸ˜',
  'Ã‚Â',
];

export const REPLIES = [
  ...[
    'Yes.',
    'No.',
    'Right.',
    'Exactly.',
    'Really?',
    'Why?',
    'Sure.',
    'Never.',
    'Maybe.',
    'Go on.',
    'Mm-hm.',
    'Of course.',
    'Thank you.',
  ],
  ...[
    'ok',
    'lol',
    'haha',
    'omg',
    'yes!!',
    'nope',
    'same',
    'on my way',
    'thanks!',
    'wait what',
    'see you there',
    'good night',
  ],
];
export const STAGE_DIRECTIONS = [
  '[⟨laughs|pause|inaudible|crosstalk|applause|music|sighs⟩]',
  '(⟨Laughter|Laughs|Pause|Long silence⟩.)',
];
export const SPEAKERS = [
  '%name%',
  '%name%',
  '%name% %surname%',
  '%surname%',
  '⟨Interviewer|Host|Chair|Speaker %1-4%|Q|A⟩',
];

export const REFERENCE_HEADINGS = ['References', 'Sources', 'Notes', 'Bibliography', 'Works cited'];
/** `@` stands for a title, and `^` for an address. */
export const REFERENCES = [
  '%surname%, ⟨A|J|M|R⟩. ⟨and %surname%, K. |et al. |⟩(%1980-2025%). @. Journal of %field%, %1-60%(%1-9%), %1-400%–%401-800%.⟨ ^| doi:10.%1000-9999%/%10000-99999%|⟩',
  '%name% %surname%, "@", %field% Review, %month% %1980-2025%.⟨ ^|⟩',
  '%firm% (%1980-2025%). @. ⟨Available at|Retrieved from⟩ ^',
];
export const LINK_SENTENCES = [
  'The ⟨full report|data set|source code|original study|complete list|recording|form⟩ ⟨is available at|can be found at|is at|was posted to|lives at⟩ ^⟨.| and is free to read.|, along with the notes.⟩',
  '⟨I|We|They|The authors⟩ ⟨found it on|put the details at|took the figures from|first described this at⟩ ^⟨.| last year.⟩',
];

/** The links from one page of a person's notes to the others, in the order that they come. */
export const NOTE_LINKS = [
  '⟨Index|Home|Contents|Up|Top|All notes|Back to index|Table of contents|Overview|README⟩',
  '⟨Previous|Prev|Back|← Previous|« Prev|Previous chapter|Previous lesson|Last week|Day %1-9%⟩',
  '⟨Next|Next|Forward|Next →|Next »|Next chapter|Next lesson|Next week|Part %2-9%⟩',
];
export const CONTENTS_HEADINGS =
  '⟨Contents|Table of contents|On this page|In this note|Outline|Sections|Jump to⟩';
