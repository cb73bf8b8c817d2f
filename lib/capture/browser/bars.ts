import { type HighlightEdit, sendMessage } from '@/lib/browser/messages';
import { addressOfSite, isAmong, sitesOff } from '@/lib/browser/sites-off';
import { type SelectedRange, selectedRange } from '@/lib/documents/web/page/dom/selected-range';
import type { Highlight } from '@/lib/model/highlight';
import { siteOf } from '@/lib/model/page-key';
import type { PadAction } from '@/lib/protocol/pad';
import { type BarAnchor, type BarButton, showBar, toolButton, weightButtons } from '../page/bar';
import type { Pointer } from '../page/selecting';
import { focusedElement, type SelectionTracker } from '../page/selection';
import { isBarHiddenAt } from './bar-choice';
import { isOrphaned } from './frame-globals';
import type { PressSender } from './send-press';

const EDITORS = 'input, textarea, [role="textbox"], .monaco-editor, .cm-editor, .CodeMirror, .ace_editor';
const BOUNDARIES = ['startContainer', 'startOffset', 'endContainer', 'endOffset'] as const;

const NOTE = { label: 'Note', meaning: 'Only you will see it.' };

const elementOf = (node: Node): Element | null => (node instanceof Element ? node : node.parentElement);
const isInEditor = (element: Element | null): boolean =>
  !!element && ((element as HTMLElement).isContentEditable || element.closest(EDITORS) !== null);

/** A selection that leaves a shadow root has no box, so it is measured by the browser's own account of it. */
function passageOf({ range }: SelectedRange): BarAnchor | undefined {
  const passage = range instanceof Range ? range : getSelection()?.getRangeAt(0);
  const box = passage?.getBoundingClientRect();
  return box?.height && box.bottom > 0 && box.top < innerHeight ? passage : undefined;
}

function hidingButtons(): BarButton[] {
  const hide = (onlyHere: boolean) => () => void sendMessage('acceptOffer', { does: 'hide-bar', onlyHere });
  return [
    ...(siteOf(addressOfSite()) ? [{ label: 'Hide the bar on this site', run: hide(true) }] : []),
    { label: 'Hide the bar everywhere', run: hide(false) },
  ];
}

/** The bar at a selection and the bar at a highlight. Both have the same words for everyone, and nothing of the library. */
export class Bars {
  /** The highlight that was clicked last, by which its note opens. */
  clicked?: BarAnchor;

  constructor(
    private readonly selection: SelectionTracker,
    private readonly press: PressSender,
    private readonly quotable?: string,
  ) {}

  #isQuotable({ range, plain }: SelectedRange): boolean {
    const ends = [range.startContainer, range.endContainer].map(elementOf);
    const { quotable } = this;
    // A checkbox or a slider is an `input` too, and may have kept the focus.
    const isTyping = !!focusedElement()?.matches(':read-write');
    return (
      /\S/.test(plain) &&
      !isTyping &&
      !ends.some(isInEditor) &&
      (!quotable || ends.some((end) => end?.closest(quotable)))
    );
  }

  /** A click saves the words that the bar was shown for, whatever the site selects as the button goes down. */
  async atSelection(pointer: Pointer | undefined, isLatest: () => boolean): Promise<void> {
    if (isOrphaned()) return;
    const [isHidden, off] = await Promise.all([isBarHiddenAt(addressOfSite()), sitesOff.get()]);
    if (!isLatest() || isHidden || isAmong(off, addressOfSite())) return;
    const selected = this.selection.now();
    const passage = selected && 'range' in selected && this.#isQuotable(selected) && passageOf(selected);
    if (!passage) return;
    const press = (action: PadAction): void => this.press(action, { pressedAt: Date.now(), clickedFor: selected });
    const buttons = [
      ...weightButtons((weight) => press(`capture_${weight}`)),
      toolButton('note', { ...NOTE, run: () => press('add_note') }),
      toolButton('claim', {
        label: 'Claim',
        meaning: 'Make this a claim. Your next quotes are filed for or against it.',
        run: () => press('reserved'),
      }),
      toolButton('more', { label: 'More', meaning: 'Hide this bar.', more: hidingButtons() }),
    ];
    showBar(buttons, passage, pointer, () => {
      const now = selectedRange();
      return BOUNDARIES.every((boundary) => now?.[boundary] === selected.range[boundary]);
    });
  }

  atHighlight({ id: captureId, weight }: Pick<Highlight, 'id' | 'weight'>, passage: BarAnchor, pointer: Pointer): void {
    this.clicked = passage;
    const edit = (change: HighlightEdit): void => void sendMessage('editHighlight', { captureId, change });
    const buttons = [
      ...weightButtons(edit, weight),
      toolButton('note', { ...NOTE, run: () => void sendMessage('acceptOffer', { does: 'note', captureId }) }),
      toolButton('delete', { label: 'Delete', meaning: 'It goes to the trash.', run: () => edit('delete') }),
      toolButton('card', {
        label: 'Show its card',
        meaning: 'In the side panel.',
        run: () => void sendMessage('openPanel', { show: 'capture', captureId }),
      }),
    ];
    showBar(buttons, passage, pointer);
    void sendMessage('highlightClicked', captureId);
  }
}
