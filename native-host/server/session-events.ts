import type { Filing } from '@/lib/model/filing';
import type { TableName } from '@/lib/model/tables';
import { toCaptureJson } from '@/lib/protocol/session/capture-json';
import { toClaimJson } from '@/lib/protocol/session/claims-json';
import { toConnectionJson, toSessionJson, toSourceJson, toThemesJson } from '@/lib/protocol/session/session-json';
import type { HostEvent } from '@/lib/protocol/socket-events';
import type { RowTransition } from '../mirror/row-index';
import type { SessionReader } from '../mirror/session-reader';
import { sessionJsonFromFile } from '../mirror/written-captures';

export function hydrateEvent(session: SessionReader): HostEvent {
  return { event: 'HYDRATE', data: toSessionJson(session.contents()) };
}

/** The encoded event in pieces, without reading the session's captures. Nothing where they must be read. */
export function hydrateFromFile(session: SessionReader): Buffer[] | undefined {
  const data = sessionJsonFromFile(session);
  return data && [Buffer.from('{"event":"HYDRATE","data":'), ...data, Buffer.from('}')];
}

export function stateEvent(session: SessionReader): HostEvent {
  const place = session.place();
  const { captures } = toSessionJson(session.contents());
  return { event: 'STATE', data: { theme: place?.theme.name ?? '', subtopic: place?.subtopic.name ?? '', captures } };
}

const namesOf = ({ themes, subtopics }: Filing): Map<string, string> =>
  new Map([...themes, ...subtopics].map(({ id, name }) => [id, name]));

/** A capture's JSON names its theme and subtopic, so renaming either edits the capture. */
function renamedCaptureIds(session: SessionReader, before: Filing, after: Filing): string[] {
  const [oldNames, newNames] = [namesOf(before), namesOf(after)];
  const renamed = (id: string): boolean => oldNames.has(id) && oldNames.get(id) !== newNames.get(id);
  return after.subtopics
    .filter(({ id, themeId }) => renamed(id) || renamed(themeId))
    .flatMap((subtopic) => session.log.index.referringTo('captures', subtopic.id).map(({ id }) => id));
}

/** What the steps did to the rows of one table, as the session sees it. A row that moved to another session is gone. */
function changedIds(
  session: SessionReader,
  steps: RowTransition[],
  table: TableName,
): { present: string[]; gone: string[] } {
  const { sessionId, log } = session;
  const ours = steps.filter(
    ({ before, after }) => after.table === table && (before?.sessionId === sessionId || after.sessionId === sessionId),
  );
  const ids = [...new Set(ours.map(({ after }) => after.id))];
  const isPresent = (id: string): boolean => log.index.get(table, id)?.sessionId === sessionId;
  return { present: ids.filter(isPresent), gone: ids.filter((id) => !isPresent(id)) };
}

/** A claim's JSON lists its evidence, so a change to that edits the claim. */
function reweighedClaimIds(steps: RowTransition[]): string[] {
  return steps.flatMap(({ before, after }) =>
    after.table === 'bearings' ? [...(before?.refersTo ?? []), ...after.refersTo] : [],
  );
}

/** The sources that were edited, or that a changed capture or claim names, as far as the session uses them. */
function* sourceEvents(session: SessionReader, steps: RowTransition[]): Generator<HostEvent> {
  const { index } = session.log;
  const ids = steps.flatMap(({ after }) => (after.table === 'sources' ? after.id : after.refersTo));
  for (const source of [...new Set(ids)].flatMap((id) => session.row('sources', id) ?? [])) {
    const users = [...index.referringTo('captures', source.id), ...index.referringTo('claims', source.id)];
    if (users.some(({ sessionId }) => sessionId === session.sessionId))
      yield { event: 'SOURCE_PUSH', data: toSourceJson(source) };
  }
}

/** What takes a subscriber from the session before these steps to the session now, each after what it refers to. */
export function* pushEvents(
  session: SessionReader,
  steps: RowTransition[],
  filingBefore: Filing,
): Generator<HostEvent> {
  const filing = session.filing();
  const themes = toThemesJson(filing);
  if (JSON.stringify(themes) !== JSON.stringify(toThemesJson(filingBefore)))
    yield { event: 'THEME_PUSH', data: themes };

  yield* sourceEvents(session, steps);

  const names = namesOf(filing);
  const captures = changedIds(session, steps, 'captures');
  for (const id of new Set([...renamedCaptureIds(session, filingBefore, filing), ...captures.present])) {
    const capture = session.row('captures', id);
    if (!capture) continue;
    yield {
      event: 'CAPTURE_PUSH',
      data: toCaptureJson(capture, (key) => names.get(key), session.rows('connections', id)),
    };
  }

  const connections = changedIds(session, steps, 'connections');
  for (const connection of connections.present.flatMap((id) => session.row('connections', id) ?? [])) {
    yield { event: 'CONNECTION_PUSH', data: toConnectionJson(connection) };
  }
  const claims = changedIds(session, steps, 'claims');
  for (const id of new Set([...claims.present, ...reweighedClaimIds(steps)])) {
    const claim = session.row('claims', id);
    if (claim?.sessionId === session.sessionId)
      yield { event: 'CLAIM_PUSH', data: toClaimJson(claim, session.rows('bearings', id)) };
  }

  for (const id of claims.gone) yield { event: 'CLAIM_DELETED', data: { id } };
  for (const id of connections.gone) yield { event: 'CONNECTION_DELETED', data: { id } };
  for (const id of captures.gone) yield { event: 'CAPTURE_DELETED', data: { id } };
}
