import {
  Archive,
  CopyPlus,
  ExternalLink,
  Flag,
  FlagOff,
  FolderInput,
  Library,
  Link,
  Lock,
  PencilLine,
  Quote,
  Scale,
  Spline,
  Tag,
  Target,
  TextSelect,
  Trash2,
  Waypoints,
} from 'lucide-preact';
import { askToAttach } from '@/components/argument/claims/claim-dialogs';
import { ConnectDialog } from '@/components/argument/connections/ConnectDialog';
import { copyCitedQuote } from '@/components/cards/cited-quote';
import { editPrivateNote, NoteDialog } from '@/components/cards/PrivateNotes';
import { CopyDialog, MoveDialog } from '@/components/filing/capture-dialogs';
import { openWorkspace } from '@/components/library/open-workspace';
import { perform } from '@/components/library/perform';
import { askForTags } from '@/components/tags/tag-editors';
import type { Action } from '@/components/ui/actions';
import { openDialog } from '@/components/ui/Dialog';
import { handFocusOn } from '@/components/ui/hand-focus-on';
import { tell } from '@/components/ui/Snackbar';
import { deleteCaptures, setFlag } from '@/lib/capture/store/captures';
import { canOpen, mayHaveCopy, openCaptureInCopy, openSource } from '@/lib/documents/browser/kinds';
import { passageLink } from '@/lib/documents/kinds';
import { isOpenable } from '@/lib/documents/web/text-fragment';
import type { Capture } from '@/lib/model/capture';
import { WEIGHT_WORDS, WEIGHTS, type Weight } from '@/lib/model/weight';
import { getSource } from '@/lib/store/queries/sources';
import { askToCorrect, selectAgain } from '../corrections/correct-quote';
import { cardOf } from './show-capture';

async function copyLink(capture: Capture): Promise<void> {
  await navigator.clipboard.writeText(passageLink(capture) ?? capture.url);
  tell({ text: 'Link copied. It works without ARGUS.' });
}

async function showRelated(capture: Capture): Promise<void> {
  const { RelatedDialog } = await import('@/components/argument/discoveries/RelatedDialog');
  openDialog(<RelatedDialog capture={capture} />);
}

function writeNote(capture: Capture): void {
  if (cardOf(capture.id)) editPrivateNote({ captureId: capture.id });
  else openDialog(<NoteDialog capture={capture} />);
}

function remove(id: string): Promise<void> {
  if (cardOf(id)?.contains(document.activeElement)) handFocusOn('.card');
  return perform(deleteCaptures([id]), 'Capture deleted');
}

export function weightActions(reweigh: (weight: Weight) => unknown, current?: Weight): Action[] {
  return WEIGHTS.map((weight) => ({
    label: `Change to ${WEIGHT_WORDS[weight]}`,
    icon: Scale,
    disabled: weight === current,
    run: () => reweigh(weight),
  }));
}

interface CaptureActions {
  connect: Action;
  tag: Action;
  flag: Action;
  remove: Action;
  /** The two parts of a card's menu. */
  using: Action[];
  filing: Action[];
}

/** What can be done with one capture, from its card or from the palette. */
export function captureActions(capture: Capture, activeSessionId: string): CaptureActions {
  const { id, flagged, sourceId } = capture;
  // The dialogs for moving and copying offer the places that a capture of the active session can go to.
  const disabled = capture.sessionId !== activeSessionId;
  const isQuote = capture.kind === 'quote';
  return {
    connect: { label: 'Connect…', icon: Spline, run: () => openDialog(<ConnectDialog from={capture} />) },
    tag: { label: 'Tags…', icon: Tag, run: () => askForTags({ table: 'captures', ids: [id] }) },
    flag: {
      label: flagged ? 'Remove flag' : 'Flag',
      icon: flagged ? FlagOff : Flag,
      run: () => perform(setFlag([id], !flagged), cardOf(id) ? undefined : flagged ? 'Flag removed' : 'Flagged'),
    },
    remove: { label: 'Delete', icon: Trash2, run: () => remove(id) },
    using: [
      { label: 'Open source', icon: ExternalLink, disabled: !canOpen(capture), run: () => openSource(capture) },
      {
        label: 'Open the kept copy',
        icon: Archive,
        disabled: !mayHaveCopy(capture),
        run: () => openCaptureInCopy(capture),
      },
      { label: 'Copy link', icon: Link, disabled: !isOpenable(capture.url), run: () => copyLink(capture) },
      { label: 'Copy with citation', icon: Quote, run: async () => copyCitedQuote(capture, await getSource(sourceId)) },
      { label: 'Source details', icon: Library, disabled: !sourceId, run: () => openWorkspace(`sources/${sourceId}`) },
      { label: 'Related captures', icon: Waypoints, run: () => showRelated(capture) },
    ],
    filing: [
      { label: 'Correct the quote…', icon: PencilLine, disabled: !isQuote, run: () => askToCorrect(capture) },
      { label: 'Select it again', icon: TextSelect, disabled: !isQuote, run: () => selectAgain(capture) },
      { label: 'Attach to a claim…', icon: Target, run: () => askToAttach([capture]) },
      { label: 'Private note', icon: Lock, run: () => writeNote(capture) },
      { label: 'Move…', icon: FolderInput, disabled, run: () => openDialog(<MoveDialog ids={[id]} />) },
      { label: 'Copy to a session…', icon: CopyPlus, disabled, run: () => openDialog(<CopyDialog ids={[id]} />) },
    ],
  };
}
