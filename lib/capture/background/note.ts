// A private note, typed where the user is reading. Its box is a frame of the extension's, or a small window where a
// page can hold none.
import { browser } from 'wxt/browser';
import { askFrame } from '@/lib/browser/frames';
import { answerPages, answerScreens } from '@/lib/browser/listen';
import { type OpenedNote, sendMessage } from '@/lib/browser/messages';
import { toTab } from '@/lib/browser/tabs';
import { issueToken, redeemToken } from '@/lib/browser/tokens';
import type { SelectionReading } from '@/lib/documents/background/read-selection';
import { readerFramesIn } from '@/lib/documents/browser/kinds';
import { newId } from '@/lib/model/ids';
import type { NoteStage } from '@/lib/protocol/notice';
import { getCapture, lastCapture } from '@/lib/store/queries/captures';
import { currentFiling } from '@/lib/store/queries/filing';
import { privateNotesOn } from '@/lib/store/queries/notes';
import { excerpt } from '@/lib/text/excerpt';
import { announce } from './announce';
import { capture, nothingToQuote } from './capture';
import type { Outcome, Situation } from './press';

type Where = Pick<Situation, 'tab' | 'frameId' | 'isAway'>;

/** A page gives no sign that it has refused a frame, as a sandboxed one does. */
const FRAME_PATIENCE_MS = 3000;

/** For each tab whose note has a window of its own, that window's tab, until it has been handed what was typed ahead. */
const windowsOfTabs = new Map<number, number>();

const noteUrl = (token: string): string => `${browser.runtime.getURL('/note.html')}#${token}`;

export async function tellFramesOfNote(tabId: number | undefined, stage: NoteStage): Promise<void> {
  // Nobody answers on the browser's own pages.
  if (tabId !== undefined) await sendMessage('noteIs', stage, tabId).catch(() => undefined);
}

/** Finds the capture that a note is meant for: the selection, which is highlighted if it is new, or else the last one. */
export async function chooseNoted(reading: SelectionReading, situation: Situation): Promise<Outcome> {
  const activeFiling = await currentFiling();
  const last = (activeFiling && (await lastCapture(activeFiling.session.id)))?.capture;
  const { quote, problem, readable } = reading;
  const title = 'Note opened';
  // Words that ARGUS cannot read may be selected, and their note must not go to another capture.
  const isNothingSelected = readable && !problem && !situation.plainSelection;
  // A press leaves its passage selected, also while the user moves on to another theme.
  const isLast = quote ? quote.text === last?.text && quote.anchor?.prefix === last.anchor?.prefix : isNothingSelected;
  if (last && isLast) return { title, opensNoteOn: last.id };
  if (!quote) return nothingToQuote(reading);
  const outcome = await capture('neutral', reading, situation);
  const [opensNoteOn] = outcome.pageOffers?.flatMap((offer) => (offer.does === 'note' ? offer.captureId : [])) ?? [];
  return { ...outcome, opensNoteOn };
}

/** Answers whether the box came. A reader holds it in its own frame, where the passage is. */
async function openOnPage(captureId: string, tabId: number, askedInFrameId = 0): Promise<boolean> {
  const frame = { tabId, frameId: (await readerFramesIn(tabId)).includes(askedInFrameId) ? askedInFrameId : 0 };
  const token = await issueToken('note', { captureId, tabId });
  const showing = askFrame(frame, ['/note-host.js'], () => sendMessage('showNote', noteUrl(token), frame));
  if (await showing.catch(() => false)) await new Promise((resolve) => setTimeout(resolve, FRAME_PATIENCE_MS));
  return !(await redeemToken('note', token));
}

export async function openNote(captureId: string, { tab, frameId, isAway }: Where): Promise<void> {
  if (tab && !isAway && (await openOnPage(captureId, tab.id, frameId))) return;
  const url = noteUrl(await issueToken('note', { captureId, tabId: tab?.id }));
  await browser.windows.create({ url, type: 'popup', width: 420, height: 220, focused: true });
}

async function redeemNote(token: string): Promise<OpenedNote | null> {
  const grant = await redeemToken('note', token);
  const noted = grant && (await getCapture(grant.captureId));
  if (!noted) return null;
  const [note] = await privateNotesOn({ captureId: noted.id });
  const quote = excerpt(noted.text, 200) || 'An image of a region';
  return { ...grant, noteId: note?.id ?? newId('note'), text: note?.text ?? '', quote, weight: noted.weight };
}

export function answerNotes(): void {
  answerScreens({
    redeemNote,
    async noteStageChanged({ stage, tabId, isSaved }, { tab: own }) {
      if (tabId === undefined) return;
      const isWindow = own?.id !== undefined && own.id !== tabId;
      if (isWindow) windowsOfTabs.set(tabId, own.id as number);
      await tellFramesOfNote(tabId, stage);
      if (isWindow) await tellFramesOfNote(tabId, 'gone');
      await sendMessage('shapeNote', isWindow ? 'gone' : stage, tabId).catch(() => undefined);
      windowsOfTabs.delete(tabId);
      if (!isSaved) return;
      const tab = toTab(await browser.tabs.get(tabId).catch(() => undefined));
      void announce({ title: 'Note saved' }, { tab, isAway: false });
    },
  });
  answerPages({
    typedForNote: (keys, { tab: { id = -1 } = {} }) =>
      sendMessage('typeInNote', keys, windowsOfTabs.get(id) ?? id).catch(() => false),
  });
}
