import { AISLE, CARD, GAP, PITCH, SECTION_HEADER } from '@/lib/argument/board/geometry';
import { sectionWidth } from '@/lib/argument/board/scene';
import { ensureBearing } from '@/lib/argument/store/claims';
import { ensureConnection } from '@/lib/argument/store/connections';
import { ensurePlace, themesIn } from '@/lib/filing/store/places';
import { deleteSession } from '@/lib/filing/store/sessions';
import type { BoardNode } from '@/lib/model/board';
import type { Claim, ClaimRelation } from '@/lib/model/claim';
import { relationFromWord } from '@/lib/model/connection';
import { filedUnder, SAMPLE_SESSION_PREFIX } from '@/lib/model/filing';
import { newCaptureId, newId, randomPart } from '@/lib/model/ids';
import { now } from '@/lib/model/time';
import type { Weight } from '@/lib/model/weight';
import { ensureSource } from '@/lib/sources/store/sources';
import type { Changes } from '@/lib/store/changes';
import type { Command } from '@/lib/store/commit';
import { moveTo } from '@/lib/store/position';
import sample from './sample-session.json';

async function addCapture(changes: Changes, sessionId: string, row: (typeof sample.captures)[number]): Promise<string> {
  const [theme = '', subtopic = ''] = row.in;
  const title = sample.sources[row.source] ?? '';
  const source = await ensureSource(changes, { kind: 'file', url: '', title, fingerprint: `sample-${row.source}` });
  const createdAt = now();
  const id = newCaptureId(createdAt);
  await changes.put('captures', {
    ...filedUnder(await ensurePlace(changes, sessionId, { theme, subtopic })),
    id,
    sourceId: source.id,
    kind: 'quote',
    text: row.text,
    weight: row.weight as Weight,
    flagged: false,
    modelWritten: false,
    createdAt,
    url: '',
    title,
    pageKey: '',
    locator: { kind: 'none' },
  });
  return id;
}

/** The claims between the two themes, so that no connector has to cross a card. */
async function layOut(changes: Changes, sessionId: string, claims: Claim[]): Promise<BoardNode[]> {
  const common = { sessionId, fields: {}, createdAt: now() };
  const width = sectionWidth(1);
  const nodes = claims.map(
    ({ id }, row): BoardNode => ({
      ...common,
      id,
      kind: 'claim',
      x: width + AISLE,
      y: SECTION_HEADER + (1 + 1.5 * row) * PITCH.y,
    }),
  );
  for (const [column, { id: sectionId, name }] of (await themesIn(changes, sessionId)).entries()) {
    const x = column * (width + CARD.width + 2 * AISLE);
    nodes.push({ ...common, id: sectionId, kind: 'section', live: true, x, y: 0, width, fields: { text: name } });
    for (const [row, id] of (
      await changes.tables.captures.where('themeId').equals(sectionId).primaryKeys()
    ).entries()) {
      nodes.push({ ...common, id, kind: 'evidence', live: true, sectionId, x: GAP, y: SECTION_HEADER + row * PITCH.y });
    }
  }
  return nodes;
}

/** A small finished argument, in text written for it, that shows the feed, the graph and the board at once. */
export const addSampleSession: Command = {
  label: 'Open the sample session',
  async run(changes) {
    const createdAt = now();
    const sessionId = SAMPLE_SESSION_PREFIX + randomPart(8);
    await changes.put('sessions', { id: sessionId, name: sample.name, createdAt, updatedAt: createdAt });
    const claims = sample.claims.map((text) => ({ id: newId('claim'), sessionId, text, createdAt: now() }));
    await changes.putAll('claims', claims);

    const ids: string[] = [];
    for (const row of sample.captures) {
      const captureId = await addCapture(changes, sessionId, row);
      ids.push(captureId);
      for (const [claim, relation] of row.bears as [number, ClaimRelation][]) {
        await ensureBearing(changes, { captureId, claimId: claims[claim]?.id ?? '', relation, createdAt });
      }
    }
    for (const [from, to, word] of sample.connections as [number, number, string][]) {
      await ensureConnection(changes, { fromId: ids[from] ?? '', toId: ids[to] ?? '', ...relationFromWord(word) });
    }
    await changes.putAll('boardNodes', await layOut(changes, sessionId, claims));
    await moveTo(changes, { sessionId });
  },
};

/** It goes to the trash like any session, since the user may have captured into it. Its made-up sources go too. */
export function removeSampleSession(id: string): Command {
  return {
    label: 'Remove the sample session',
    async run(changes) {
      const { captures, sources } = changes.tables;
      const own = await captures.where('sessionId').equals(id).toArray();
      await deleteSession(id).run(changes);
      for (const source of await sources.bulkGet([...new Set(own.flatMap(({ sourceId }) => sourceId ?? []))])) {
        const isSample = source && sample.sources.includes(source.csl.title ?? '');
        if (!isSample || (await captures.where('sourceId').equals(source.id).first())) continue;
        await changes.remove('sources', [source.id], { listed: false });
      }
    },
  };
}
