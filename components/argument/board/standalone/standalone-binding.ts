import { batch, type Signal, signal } from '@preact/signals';
import { tell, tellFailure } from '@/components/ui/Snackbar';
import { type BoardDocument, emptyDocument } from '@/lib/argument/board/document';
import { OwnBoard } from '@/lib/argument/board/own-board';
import {
  flushBeforeLeaving,
  isUnsaved,
  keepChanges,
  keepLastSession,
  keptChanges,
  lastSession,
  onStoredElsewhere,
  type StoredRowKey,
  storedChanges,
} from '@/lib/argument/page/standalone-store';
import { passageLink } from '@/lib/documents/kinds';
import { loadBoard } from '@/lib/exchange/board/board-file';
import { hydration, pushed, researchOf } from '@/lib/exchange/board/received';
import { readSessionJson } from '@/lib/exchange/read/read-session-json';
import type { Session } from '@/lib/model/filing';
import type { SessionContents } from '@/lib/model/session-contents';
import { now } from '@/lib/model/time';
import { toConnectionJson } from '@/lib/protocol/session/session-json';
import { counted } from '@/lib/text/excerpt';
import { Refusal } from '@/lib/text/refusal';
import type { BoardBinding } from '../binding';
import { connection, type HostMessage, sendToHost, stayConnected } from './host-socket';

/** The canvas of someone who has brought no session yet. The first session takes it over. */
const SCRATCH: Session = { id: 'session_scratch', name: 'PromptBoard', createdAt: now(), updatedAt: now() };

export const shown = signal<BoardBinding | undefined>(undefined);

const opened = new Map<string, { board: OwnBoard; document: Signal<BoardDocument>; binding: BoardBinding }>();
let current: OwnBoard | undefined;
/** The session that the socket speaks of, which a loaded file may have replaced on screen. */
let subscribed: OwnBoard | undefined;

function warnUnsaved(): never[] {
  isUnsaved.value = true;
  return [];
}

function sendConnections(): void {
  if (connection.peek() !== 'live') return;
  for (const unsent of subscribed?.unsent ?? [])
    sendToHost({ event: 'ADD_CONNECTION', data: toConnectionJson(unsent) });
}

function bind(board: OwnBoard, document: BoardBinding['document']): BoardBinding {
  function step(stack: 'undo' | 'redo'): void {
    tell({ text: batch(() => board.step(stack)) });
    sendConnections();
  }
  return {
    document,
    async apply(edit) {
      batch(() => board.apply(edit));
      if (edit.changes.some(({ table }) => table === 'connections')) sendConnections();
    },
    remarkOnRemoving: (ids) =>
      ids.some((id) => board.told.claims.has(id))
        ? 'The claim is still in ARGUS, and is back here at the next load.'
        : undefined,
    undo: () => step('undo'),
    redo: () => step('redo'),
    openCapture(capture) {
      const link = passageLink(capture);
      if (!link) throw new Refusal('This capture has no address that a page may open.');
      window.open(link, '_blank', 'noreferrer');
    },
    load: (file) => (file.is === 'board' ? loadCanvas(file.contents) : loadSession(file.contents, file.skipped)),
  };
}

/** Each session has a canvas of its own. */
async function show(session: Session): Promise<OwnBoard> {
  let entry = opened.get(session.id);
  if (!entry) {
    const [own, told] = await Promise.all([
      keptChanges(session.id, 'document').catch(warnUnsaved),
      keptChanges(session.id, 'told').catch(warnUnsaved),
    ]);
    const document = signal<BoardDocument>(emptyDocument(session));
    const board: OwnBoard = new OwnBoard(session, { document: own, told }, (layer, changes) => {
      document.value = board.document;
      keepChanges(session.id, layer, changes);
    });
    board.bringBackClaims();
    document.value = board.document;
    entry = { board, document, binding: bind(board, document) };
    opened.set(session.id, entry);
  }
  entry.board.document = { ...entry.board.document, session };
  keepLastSession(session);
  if (current?.document.session.id === SCRATCH.id && session.id !== SCRATCH.id) entry.board.adopt(current);
  current = entry.board;
  return entry.board;
}

function display(board: OwnBoard, change: () => void): void {
  batch(() => {
    change();
    shown.value = opened.get(board.document.session.id)?.binding;
  });
}

async function hydrate(contents: SessionContents): Promise<OwnBoard> {
  const board = await show(contents.session);
  display(board, () => board.receive(hydration(board.told, contents)));
  return board;
}

const isLive = ({ id }: Session): boolean => connection.peek() === 'live' && subscribed?.document.session.id === id;

async function loadSession(contents: SessionContents, skipped: string[]): Promise<void> {
  if (skipped[0] && contents.captures.length === 0) throw new Refusal(skipped[0]);
  if (isLive(contents.session) && current === subscribed)
    throw new Refusal('This session is live here already, and newer than any file');
  await hydrate(contents);
  if (skipped[0]) tell({ text: `Left out ${counted(skipped.length, 'row')}. ${skipped[0]}`, failed: true });
}

/** A board file may be older than what this board was told, so it only fills in the captures that are unknown. */
async function loadCanvas(contents: SessionContents): Promise<void> {
  const board = await show(contents.session);
  const { told } = board;
  const unknown = researchOf({ ...contents, claims: [], bearings: [] }).filter(
    ({ table, id }) => !told.deleted.has(id) && !Reflect.get(told, table).has(id),
  );
  display(board, () => {
    if (!isLive(contents.session)) board.receive(unknown);
    board.apply(loadBoard(board.document, contents));
  });
  tell({ text: 'Board loaded' });
}

async function follow({ event, data, message }: HostMessage): Promise<void> {
  if (event === 'ERROR') tell({ text: `ARGUS says: ${message}`, failed: true });
  else if (event === 'HYDRATE') {
    subscribed = await hydrate(readSessionJson(data, now()).contents);
    sendConnections();
  } else batch(() => subscribed?.receive(pushed(subscribed.told, event, data)));
}

/** Two tabs show one canvas, so that neither writes a row from before the other's change. */
async function followOtherTab(keys: StoredRowKey[]): Promise<void> {
  const stored = await storedChanges(keys.filter(([sessionId]) => opened.has(sessionId)));
  for (const [sessionId, { board, document }] of opened) {
    for (const layer of ['told', 'document'] as const)
      board.follow(
        layer,
        stored.flatMap(({ key, change }) => (key[0] === sessionId && key[1] === layer ? change : [])),
      );
    document.value = board.document;
  }
}

export async function startStandalone(): Promise<void> {
  flushBeforeLeaving();
  let turn = lastSession()
    .catch(() => undefined)
    .then(async (session) => display(await show(session ?? SCRATCH), () => undefined));
  stayConnected((message) => {
    turn = turn.then(() => follow(message)).catch(tellFailure);
  });
  onStoredElsewhere((keys) => {
    turn = turn.then(() => followOtherTab(keys)).catch(tellFailure);
  });
  await turn;
}
