import { defineExtensionMessaging } from '@webext-core/messaging';
import type { Quote } from '@/lib/model/capture';
import type { Change } from '@/lib/model/change';
import type { Copy } from '@/lib/model/copy';
import type { CritiqueResult } from '@/lib/model/critique/critique';
import type { PageReading } from '@/lib/model/critique/reading';
import type { Highlight, PageCheck } from '@/lib/model/highlight';
import type { NoteSubject } from '@/lib/model/note';
import type { Box, Region } from '@/lib/model/region';
import type { SourceMetadata } from '@/lib/model/source';
import type { Weight } from '@/lib/model/weight';
import type { ComposerShape, PageEvent } from '@/lib/protocol/composer';
import type { LibraryOnDisk, LibraryPage, OfferedFolder, Pairing, PairingRequest } from '@/lib/protocol/host-calls';
import type { NoteStage, Notice, PageOffer, PanelIntent, Toast } from '@/lib/protocol/notice';
import type { FrameState, PadAction, PlainSelection } from '@/lib/protocol/pad';
import type { CopyCause, CopyRequest, SnapshotPart } from '@/lib/protocol/snapshot';
import type { TextEdit } from '@/lib/text/merge-text';
import type { CritiqueFrameCalls, CritiquePageCalls, CritiqueRequest, CritiqueScreenCalls } from './critique-calls';

export type ReaderHighlight = Highlight & { pageKey: string };

export type HighlightEdit = Weight | 'delete';

/** What a note's box is told of its capture. `tabId` is the tab that it was asked for in. */
export type OpenedNote = Record<'captureId' | 'noteId' | 'text' | 'quote', string> & { weight: Weight; tabId?: number };

/** Messages are JSON, so a file is named by an address that lasts as long as its page. */
export type PdfOffer = Pick<Copy, 'hash' | 'size' | 'url' | 'name' | 'title'> & { blobUrl: string };

/** What any page may ask of the worker, a site's included. */
export interface PageCalls extends CritiquePageCalls {
  /** `opensPanel` is decided in the page, since the worker may open the panel only before its first `await`. */
  pressKey(press: {
    action: PadAction;
    pressedAt: number;
    opensPanel: boolean;
    inBar: boolean;
    plainSelection?: PlainSelection;
    quote?: Quote;
  }): void;
  openPanel(intent: PanelIntent): void;
  captureRegionHere(): void;
  /** The picture goes to the panel, and never back to the page. */
  regionPicked(picked: { region: Region; isForComposer: boolean }): void;
  ownHighlights(): Highlight[];
  reportChecks(checks: PageCheck[]): void;
  highlightClicked(captureId: string): void;
  editHighlight(edit: { captureId: string; change: HighlightEdit }): void;
  acceptOffer(offer: PageOffer): void;
  /** Keys that the page got while a note was being typed. Answers whether a note took them. */
  typedForNote(keys: string[]): boolean;
}

/** What only the extension's own pages may ask of the worker. */
export interface ScreenCalls extends CritiqueScreenCalls {
  pressButton(action: PadAction): Notice;
  /** Gives the capture that is being selected anew its selection. */
  retake(): { groupId?: string };
  /** A page's write does not wake the worker by itself. The answer is the version that the worker was built as. */
  libraryChanged(): { version: string };
  /** The worker writes it, since the panel may be closing. Gives the note's text afterwards. */
  savePrivateNote(note: TextEdit & { id: string; subject: NoteSubject; groupId: string }): string;
  /** Words from an outline or a board whose page is closing. `seen` has the rows that the changes were made from. */
  saveLastWords(edit: { sessionId: string; label: string; changes: Change[]; seen: Change[] }): void;
  /** On the tab being read. */
  captureRegion(): void;
  openComposer(): void;
  /** The tab that the composer is for, once per token. */
  redeemComposer(token: string): { tabId: number } | null;
  openComposerWindow(tabId: number): void;
  awaitSelections(request: { tabId: number; isAwaited: boolean }): void;
  attachSelection(tabId: number): { hasSelection: boolean; isNew: boolean; problem?: string };
  attachRegion(tabId: number): void;
  lookUpsQueued(): void;
  reconnectHost(): void;
  usualSyncFolders(): OfferedFolder[];
  prepareSyncFolder(typed: string): string;
  removeComputer(computerId: string): void;
  joinSyncAgain(): void;
  pairBoards(request: PairingRequest): Pairing;
  listLibraries(): LibraryOnDisk[];
  readLibrary(request: { libraryId: string; offset: number }): LibraryPage;
  /** Has a tab scroll to a capture as soon as it shows it. */
  seekPassage(sought: { tabId: number; captureId: string }): void;
  readerHighlights(shown: { metadata: SourceMetadata; soughtId?: string }): ReaderHighlight[];
  reportReaderChecks(checks: PageCheck[]): void;
  /** Answers once the PDF is kept, or is not wanted. */
  offerPdf(offer: PdfOffer): void;
  /** The hash of the latest copy that was kept from an address. */
  keptPdfAt(url: string): string | undefined;
  /** For captures that a screen has saved. It answers before their pages are copied. */
  copyPages(causes: CopyCause[]): void;
  isPdfKept(fingerprint: string): boolean;
  /** What a toast's frame shows, once per token. */
  redeemReview(token: string): { text: string; title: string } | null;
  redeemNote(token: string): OpenedNote | null;
  noteStageChanged(change: { stage: Exclude<NoteStage, 'coming'>; tabId?: number; isSaved?: boolean }): void;
}

/** What the worker asks of the frames in a tab. */
export interface FrameCalls extends CritiqueFrameCalls {
  readQuote(pressedAt: number): { quote?: Quote; frame: FrameState };
  readMetadata(): SourceMetadata;
  /** Only the extension's own pages answer this. No script can be injected there, so they read their own quotes. */
  readOwnQuote(pressedAt: number): { quote?: Quote };
  /** Only a reader answers these four. */
  placeRegion(box: Box): Quote | null;
  hideOverlays(isHidden: boolean): void;
  readerTouchedAt(): number;
  capturesChanged(): void;
  pickRegion(purpose: { isForComposer: boolean }): true;
  cancelRegion(): void;
  showComposer(url: string): { wasThere: boolean };
  awaitSelection(isAwaited: boolean): void;
  /** The composer itself asks these two of its page. */
  shapeComposer(layout: { shape: ComposerShape; height: number }): void;
  isFocusOnPage(): boolean;
  showToast(toast: Toast): true;
  dismissToast(): void;
  showNote(url: string): true;
  /** The frame that holds the note's box hears the first, every frame the second, and the box itself the third. */
  shapeNote(stage: Exclude<NoteStage, 'coming'>): void;
  noteIs(stage: NoteStage): void;
  typeInNote(keys: string[]): true;
  /** Whether no word or element of the page has changed since its last snapshot began. */
  isAsInSnapshot(): boolean;
  /** `isFirst` begins a snapshot, and each call without gives its next part. A chat gives nothing. */
  snapshotPart(request: { url: string; isFirst?: true }): SnapshotPart | null;
  refreshHighlights(soughtCaptureId: string | null): true;
}

/** What the worker asks of the hidden page. */
export interface HiddenPageCalls {
  /** The address lasts as long as that page. */
  makeBackup(): { url: string; lacksPdfs: boolean };
  /** Gives the id of the page's latest copy. */
  makeCopy(request: CopyRequest): string | undefined;
  /** Answers false where there was no room for the text. */
  readText(copy: Pick<Copy, 'id' | 'hash' | 'type'>): boolean;
  runCritique(request: CritiqueRequest): CritiqueResult;
  checkChatQuotations(chat: { pageKey: string; reading: PageReading }): void;
}

/** What the worker asks of the panel. */
export interface PanelCalls {
  closePanel(request: { windowId?: number; openBefore: number }): void;
}

/** What a page tells the composers. Each heeds only its own tab, and answers nothing. */
interface ComposerCalls {
  pageEvent(event: PageEvent): void;
}

export const { sendMessage, onMessage } = defineExtensionMessaging<
  PageCalls & ScreenCalls & FrameCalls & HiddenPageCalls & PanelCalls & ComposerCalls
>();

/** While the settings page holds a port of this name, presses go to it and do nothing else. */
export const PAD_TESTER_PORT = 'pad-tester';

/** While a screen holds this port, the pad's weight keys rate the capture that it shows. */
export const TRIAGE_PORT = 'triage';
