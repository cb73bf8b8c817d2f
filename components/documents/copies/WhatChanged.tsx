import { useSignal } from '@preact/signals';
import { ChevronsUpDown } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { Button } from '@/components/ui/Button';
import { Dialog, openDialog } from '@/components/ui/Dialog';
import { type ListedCopy, wordsOfCopy } from '@/lib/documents/files/store/source-copies';
import type { Copy } from '@/lib/model/copy';
import { counted } from '@/lib/text/excerpt';
import { type TextChange, textDifference } from '@/lib/text/matching/text-difference';
import type { Difference } from '@/lib/text/matching/word-difference';
import './what-changed.css';

/** Changes, or unfolded paragraphs, that one click adds to the screen. */
const PAGE = 200;

const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium' });
const MINUTE = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });
const SECOND = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'medium' });

/** With as much of the time as tells it from the others. */
export function copyDate(copy: Copy, among: Copy[] = []): string {
  const write = (format: Intl.DateTimeFormat, { createdAt }: Copy): string => format.format(new Date(createdAt));
  const tellsApart = (format: Intl.DateTimeFormat): boolean =>
    among.every((other) => other.id === copy.id || write(format, other) !== write(format, copy));
  return write([DATE, MINUTE].find(tellsApart) ?? SECOND, copy);
}

export function CopyOptions({ copies }: { copies: Copy[] }): JSX.Element[] {
  return copies.map((copy) => (
    <option key={copy.id} value={copy.hash}>
      {copyDate(copy, copies)}
    </option>
  ));
}

function Unchanged({ paragraphs }: { paragraphs: string[] }): JSX.Element {
  const unfolded = useSignal(0);
  const folded = paragraphs.length - unfolded.value;
  return (
    <>
      {paragraphs.slice(0, unfolded.value).map((text, index) => (
        <p key={index} class="reading quiet" dir="auto">
          {text}
        </p>
      ))}
      {folded > 0 && (
        <Button look="ghost" class="changes-fold" icon={ChevronsUpDown} onClick={() => (unfolded.value += PAGE)}>
          {counted(folded, 'unchanged paragraph')}
        </Button>
      )}
    </>
  );
}

function Edit({ kind, text }: Difference): JSX.Element {
  const [Mark, words] = [kind === 'added' ? 'ins' : 'del', text.trimEnd()] as const;
  if (kind === 'same') return <>{text}</>;
  return (
    <>
      <Mark>{words}</Mark>
      {text.slice(words.length)}
    </>
  );
}

function summaryOf(changes: TextChange[]): string {
  const tally = (['edited', 'added', 'removed'] as const).flatMap((kind) => {
    const { length } = changes.filter((change) => change.kind === kind);
    return length > 0 ? { kind, length } : [];
  });
  const parts = tally.map(
    ({ kind, length }, index) => `${index ? length.toLocaleString('en') : counted(length, 'paragraph')} ${kind}`,
  );
  return parts.length > 0 ? `${parts.join(', ')}.` : 'The words are the same. Only pictures or layout may differ.';
}

async function compare(copies: [ListedCopy, ListedCopy]): Promise<TextChange[] | string> {
  const [before, after] = await Promise.all(copies.map(wordsOfCopy));
  if (before && after) return textDifference(before, after);
  const lacking = copies[before ? 1 : 0];
  const reason = lacking.text?.problem ?? 'It is still being read, or has not arrived in this browser.';
  return `The copy of ${copyDate(lacking, copies)} has no text to compare. ${reason}`;
}

function Changes({ from, to }: { from: ListedCopy; to: ListedCopy }): JSX.Element {
  const found = useSignal<TextChange[] | string | undefined>(undefined);
  const limit = useSignal(PAGE);
  useEffect(() => void compare([from, to]).then((changes) => (found.value = changes)), []);
  const changes = found.value;
  if (!changes) return <progress aria-label="Comparing" />;
  if (typeof changes === 'string') return <p role="status">{changes}</p>;
  return (
    <>
      <p role="status">{summaryOf(changes)}</p>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls by keyboard */}
      <section class="stack changes" aria-label="Changes" tabIndex={0}>
        {changes.slice(0, limit.value).map((change, index) =>
          change.kind === 'same' ? (
            <Unchanged key={index} paragraphs={change.paragraphs} />
          ) : (
            <p key={index} class="reading" data-change={change.kind} dir="auto">
              {change.parts.map((part, place) => (
                <Edit key={place} {...part} />
              ))}
            </p>
          ),
        )}
        {changes.length > limit.value && <Button onClick={() => (limit.value += PAGE)}>Show more</Button>}
      </section>
    </>
  );
}

function WhatChanged({ versions, start }: { versions: ListedCopy[]; start: number }): JSX.Element {
  const chosen = { From: useSignal(versions[start + 1]), To: useSignal(versions[start]) };
  const [from, to] = [chosen.From.value, chosen.To.value];
  return (
    <Dialog wide title="What changed">
      <div class="row wrap changes-between">
        {Object.entries(chosen).map(([label, copy]) => (
          <label key={label} class="row">
            {label}
            <select
              value={copy.value?.hash}
              onChange={({ currentTarget }) => (copy.value = versions[currentTarget.selectedIndex])}
            >
              <CopyOptions copies={versions} />
            </select>
          </label>
        ))}
      </div>
      {from && to && <Changes key={from.id + to.id} from={from} to={to} />}
    </Dialog>
  );
}

/** Compares a copy with the one before it, or the oldest with the next. `versions` are newest first. */
export function showWhatChanged(versions: ListedCopy[], { id }: Copy): void {
  const place = versions.findIndex((version) => version.id === id);
  openDialog(<WhatChanged versions={versions} start={Math.min(place, versions.length - 2)} />);
}
