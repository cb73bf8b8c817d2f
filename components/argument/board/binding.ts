import type { ReadonlySignal } from '@preact/signals';
import type { ComponentType } from 'preact';
import type { BoardDocument, BoardEdit } from '@/lib/argument/board/document';
import type { BoardFile } from '@/lib/exchange/board/board-file';
import type { Capture } from '@/lib/model/capture';
import type { Claim } from '@/lib/model/claim';
import type { Source } from '@/lib/model/source';

/** All that the board knows of where it runs: on the library, or in a file of its own. */
export interface BoardBinding {
  /** Reconciled already: every capture and claim has its node. */
  document: ReadonlySignal<BoardDocument>;
  /** The document shows the edit at once. It resolves when the edit is saved. */
  apply(edit: BoardEdit): Promise<void>;
  /** As `apply`, for typed words, where there is a worker to finish saving them as the page closes. */
  saveWords?(edit: BoardEdit): Promise<void>;
  /** What the user should know, where removing these nodes is not final. */
  remarkOnRemoving?(ids: string[]): string | undefined;
  undo(): unknown;
  redo(): unknown;
  /** The captures whose page has changed, where that is known. */
  driftedIds?: ReadonlySignal<ReadonlySet<string>>;
  /** Shows a capture that is an image, where its pixels are at hand. `small` fits a card. */
  Picture?: ComponentType<{ capture: Capture; small?: boolean }>;
  openCapture(capture: Capture): unknown;
  /** Where there are texts to search. */
  findEvidence?(claim: Claim): unknown;
  /** Where the library's cite keys are at hand. */
  copyWithCitation?(capture: Capture, source: Source | undefined): unknown;
  /** Where there is a library to remember that these cite keys have left it. */
  noteKeysExported?(citeKeys: string[]): unknown;
  /** A board file or session JSON that the user brought. */
  load(file: Exclude<BoardFile, { is: 'template' }>): Promise<void>;
}
