import { blankCapture } from '@/lib/filing/store/blank-capture';
import type { Evidence } from '@/lib/model/evidence';
import { pageKey } from '@/lib/model/page-key';
import { captureIdOf, type Discovery } from '@/lib/model/suggestion';
import { titleOf } from '@/lib/sources/citation';
import type { Changes } from '@/lib/store/changes';
import type { Command } from '@/lib/store/commit';
import { ensureConnection } from './connections';

async function ensureCapture(changes: Changes, end: Evidence): Promise<string> {
  const id = captureIdOf(end);
  if (end.from === 'captures' || (await changes.tables.captures.get(id))) return id;
  const { kind, themeId, sourceId, text, modelWritten, locator } = await changes.require('passages', end.id);
  const source = await changes.require('sources', sourceId);
  const [url = ''] = source.urls;
  await changes.put('captures', {
    ...(await blankCapture(changes, themeId)),
    ...{ id, sourceId, text, modelWritten, locator, url },
    // A summary or a turn of a chat, the user's own included, is no source's words.
    kind: kind === 'chunk' ? 'quote' : 'note',
    title: titleOf(source),
    pageKey: pageKey(url),
  });
  return id;
}

/** Without a model's judgement, all that is known is that the two are related. */
export function acceptSuggestion({ from, to, judgement }: Discovery): Command {
  return {
    label: 'Accept suggestion',
    async run(changes) {
      const [fromId, toId] = [await ensureCapture(changes, from), await ensureCapture(changes, to)];
      await ensureConnection(changes, { fromId, toId, relationship: judgement?.relationship ?? 'see also' });
    },
  };
}
