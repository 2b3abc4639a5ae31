import assert from 'node:assert/strict';
import { applyEdits, planDeletion } from '../../src/text/edits';
import { splitSentences } from '../../src/text/sentences';

const split = (text: string) =>
  splitSentences(text, 'text').map(({ start, end }) => text.slice(start, end));

describe('splitting other languages', () => {
  // `¦` marks where one sentence should end and the next begin.
  for (const marked of [
    '他说：“桥修好了。”¦大家都很高兴！¦“真的吗？”¦没有人回答。',
    '「橋が直った。渡れるよ。」と彼は言った。¦「本当？」¦誰も答えない。',
    '工事は終わった（予定より早い。）¦明日開通する。',
    '桥修好了吗?¦还没有。',
    'Yahoo!ニュースで読んだ。',
    '다리가 열렸다.¦ 사람들이 건넜다.¦비는 그쳤다.',
    '"언제 열리나요?" 라고 그가 물었다.',
    'पुल खुल गया।¦ डॉ. वर्मा ने फीता काटा।¦लोग खुश थे।',
    'هل فتح الجسر؟¦ قال د. سالم إنه فتح.',
    'پل کھل گیا۔¦ لوگ خوش تھے۔',
    'Άνοιξε η γέφυρα;¦ Ναι, π.χ. Δευτέρα και Τρίτη.',
    'สะพานเปิดเมื่อ พ.ศ. 2567 โดย ดร. สมชาย',
    'Llovió.¦ ¿Abrió la Sra. Vega?¦ ¡Sí!¦ Hay puentes, p. ej. Triana.',
    '—¿Quién es? —preguntó ella.',
    '— Кто там? — спросил он.¦ Это сосед, т. е. Иван с ул. Мира.',
    'Er sagte: „Der Steg ist offen.“¦ Sie rief: »Endlich!«¦ »Ja.«',
    '„Ist er offen?“ fragte sie.',
    'Il a dit : « Le pont est ouvert. »¦ Vraiment ?¦ « Oui ! » dit-elle.',
    'Er kam am 3. Oktober zum 25. Mal.¦ Es war 1990.¦ Dann ging er.',
    'Holz, z. B. Eiche bzw. Buche, liegt in Halle Nr. 4 bereit.',
    'Most otevřeli 12. 3. 2024 v poledne.',
    'Są tu mosty, np. Grunwaldzki przy ul. Długiej.',
    'A híd 2024. március elején nyílt meg.',
    'Köprü 2. Dünya Savaşı sırasında yıkıldı.',
    'The café closed at 3.¦ October was the worst month.',
    'Watch the film.¦ » Next page',
    '港口委员会星期一开会讨论了北码头的\n状况。¦工程师说木桩仍然完好，但是桥\n面必须更换，工程将在五月开始并持续\n大约十一周。¦\n首页¦\n新闻¦\n体育',
    'اجتمع مجلس الميناء يوم الاثنين لبحث حالة\nالرصيف الشمالي الذي أغلق منذ العواصف وقال\nالمهندسون إن الأعمدة الخشبية سليمة ولكن\nالسطح يحتاج إلى تغيير.',
    '北码头将于五月开始重建工程预计十一周¦\n市议会通过明年的港口预算增加两成经费¦\n渡轮公司宣布夏季增开三班前往离岛航线¦\n更多',
    '北码头将于五月开始重建工程预计十一周¦\n港口委员会星期一作出了决定。',
  ]) {
    it(marked.replaceAll('\n', ' '), () => {
      assert.deepEqual(
        split(marked.replaceAll('¦', '')),
        marked.split('¦').map((part) => part.trim()),
      );
    });
  }

  it('cuts a long run with no spaces between its words, into pieces that the encoder can read', () => {
    const text = '港口委员会讨论码头工程'.repeat(20_000);
    const pieces = split(text);
    assert.equal(pieces.join(''), text);
    assert.ok(pieces.every((piece) => piece.length <= 120));
    assert.ok(pieces.every((piece) => /^[港委会讨码工]/.test(piece)));
  });

  it('prefers to cut a long run after a comma', () => {
    const pieces = split('港口委员会讨论码头工程，'.repeat(40));
    assert.ok(pieces.length > 3 && pieces.every((piece) => piece.endsWith('，')));
  });

  it('leaves one space where two Japanese sentences would touch, as in any language', () => {
    const text = '雨が降った。共有する。風も吹いた。';
    const edits = planDeletion(text, [splitSentences(text, 'text')[1]]);
    assert.equal(applyEdits(text, edits), '雨が降った。 風も吹いた。');
  });
});
