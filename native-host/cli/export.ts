import { FORMATS, formatNamed } from '@/lib/exchange/write/formats';
import { exportedKeysOf } from '@/lib/model/source';
import { describeDoubtful, hasRecord } from '@/lib/sources/standing';
import { counted } from '@/lib/text/excerpt';
import { Refusal } from '@/lib/text/refusal';
import { noteExportedKeys } from '../mirror/exported-keys';
import { defineCommand, say } from './command';
import { readFromFile, readFromMirror } from './read-session';

export const exportCommand = defineCommand({
  usage: '[--format NAME] [--library ID] [--session ID] [--from FILE]',
  summary: 'Print a session from the copy on disk, or convert a file. Needs no browser',
  details: `  --format NAME  ${Object.keys(FORMATS).join(', ')}. By default, json
  --library ID   By default, the library that was written last
  --session ID   A session's id or name. By default, the active one
  --from FILE    Convert this file instead: session JSON, Hypothesis or W3C annotations, CSV, BibTeX, RIS or CSL-JSON`,
  options: {
    format: { type: 'string' },
    library: { type: 'string' },
    session: { type: 'string' },
    from: { type: 'string' },
  },
  async run({ format: formatName = 'json', from, ...choice }) {
    const format = formatNamed(formatName);
    if (from !== undefined && (choice.library || choice.session)) {
      throw new Refusal('--from reads a file, so it takes neither --library nor --session');
    }
    const { contents, libraryId = undefined } =
      from === undefined ? await readFromMirror(choice) : { contents: await readFromFile(from) };
    process.stdout.write(format.write(contents, { exportedAt: new Date().toISOString() }));
    if (libraryId && format.hasCiteKeys) noteExportedKeys(libraryId, contents.sources);
    const doubts = format.cites && describeDoubtful(contents.sources);
    if (doubts) say(`Of ${counted(contents.sources.filter(hasRecord).length, 'source')}: ${doubts}`);
    const earlierKeys = format.repeatsEntries ? contents.sources.flatMap(exportedKeysOf) : [];
    if (earlierKeys.length > 0)
      say(`${counted(earlierKeys.length, 'entry is', 'entries are')} repeated under an earlier cite key`);
  },
});
