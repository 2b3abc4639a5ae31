// Builds a second data folder from pinned public repositories.
import { mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { saveFile } from '../../../src/base/atomicWrite';
import { gather as articles } from '../gather/articles';
import { gather as authored } from '../gather/authored';
import { Clones } from '../gather/clones';
import { gather as crawls } from '../gather/crawls';
import { gather as mail } from '../gather/mail';
import { gather as pages } from '../gather/pages';
import { gather as subtitles } from '../gather/subtitles';
import { gather as walls } from '../gather/walls';
import { gather as written } from '../gather/written';
import { runStage } from './stage';

runStage(async ({ clones, output }: Record<'clones' | 'output', string>) => {
  for (const gather of [articles, crawls, authored, pages, mail, subtitles, walls, written]) {
    for (const [name, rows] of Object.entries(await gather(new Clones(clones)))) {
      const path = join(output, `${name}.jsonl.gz`);
      mkdirSync(dirname(path), { recursive: true });
      await saveFile(path, rows.map((row) => `${JSON.stringify(row)}\n`).join(''));
    }
  }
});
