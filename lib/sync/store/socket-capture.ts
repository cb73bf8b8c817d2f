import { ensureConnection } from '@/lib/argument/store/connections';
import { ensurePlace, named } from '@/lib/filing/store/places';
import type { Defaults } from '@/lib/filing/store/sessions';
import { activePlace, filedUnder, type Place } from '@/lib/model/filing';
import { pageKey } from '@/lib/model/page-key';
import { fromCaptureJson } from '@/lib/protocol/session/capture-json';
import type { SocketCapture } from '@/lib/protocol/socket-writes';
import { publisherUrl } from '@/lib/sources/store/confirmed-proxies';
import { ensureSource } from '@/lib/sources/store/sources';
import type { Changes } from '@/lib/store/changes';
import type { Command } from '@/lib/store/commit';
import { requireActiveFiling } from '@/lib/store/queries/filing';

/** A theme or subtopic that is named is made if absent. One that is not named is the active one. */
async function placeFor(changes: Changes, data: SocketCapture, defaults: Defaults): Promise<Place> {
  const activeFiling = await requireActiveFiling(changes.tables);
  const theme = data.theme?.trim() || activeFiling.theme.name;
  const known = named(activeFiling.themes, theme);
  const itsOwn = known && activePlace({ ...activeFiling, themes: [known] }, activeFiling.position)?.subtopic.name;
  const subtopic = data.subtopic?.trim() || itsOwn || defaults.default_subtopics[0] || theme;
  return ensurePlace(changes, activeFiling.session.id, { theme, subtopic });
}

async function sourceIdFor(changes: Changes, data: SocketCapture): Promise<string | undefined> {
  if (data.source_id && (await changes.tables.sources.get(data.source_id))) return data.source_id;
  if (!data.source_url) return undefined;
  return (await ensureSource(changes, { kind: 'web', url: data.source_url, title: data.source_title ?? '' })).id;
}

/** A capture that another program sends. Sending an id again changes nothing, also once the user has deleted it. */
export function addSocketCapture(
  data: SocketCapture & { id: string; timestamp: string },
  defaults: Defaults,
): Command<string> {
  const { id } = data;
  return {
    label: 'Capture',
    captureIdOf: () => id,
    async run(changes) {
      const held = (await changes.tables.captures.get(id)) ?? (await changes.tables.removed.get(['captures', id]));
      if (held) return id;
      const capture = fromCaptureJson(data, filedUnder(await placeFor(changes, data, defaults)));
      await changes.put('captures', {
        ...capture,
        sourceId: await sourceIdFor(changes, data),
        pageKey: pageKey(await publisherUrl(capture.url, changes.tables)),
      });
      // The list names captures and no relation. One that has not arrived yet will name this one in its own list.
      const { session } = await requireActiveFiling(changes.tables);
      for (const other of await changes.tables.captures.bulkGet(data.connections ?? [])) {
        if (other?.sessionId !== session.id || other.id === id) continue;
        await ensureConnection(changes, { fromId: id, toId: other.id, relationship: 'see also' });
      }
      return id;
    },
  };
}
