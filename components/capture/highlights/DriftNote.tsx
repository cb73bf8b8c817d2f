import { FileDiff, SearchX } from 'lucide-preact';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { useQuery } from '@/components/library/use-query';
import { Button } from '@/components/ui/Button';
import { Time } from '@/components/ui/Time';
import { getDrift } from '@/lib/capture/store/drifts';
import { hasCopy, openCaptureInCopy } from '@/lib/documents/browser/kinds';
import type { Capture } from '@/lib/model/capture';
import { wordDifference } from '@/lib/text/matching/word-difference';
import './drift.css';

/** So many unchanged characters stay on each side of an edit. */
const KEPT = 60;

function shortened(text: string, isFirst: boolean, isLast: boolean): string {
  if (text.length <= 2 * KEPT) return text;
  const opening = isFirst ? '' : text.slice(0, KEPT).replace(/(?<=\s)\S+$/, '');
  const closing = isLast ? '' : text.slice(-KEPT).replace(/^\S+(?=\s)/, '');
  return `${opening}…${closing}`;
}

function Difference({ before, after }: { before: string; after: string }): JSX.Element {
  const parts = useMemo(() => wordDifference(before, after), [before, after]);
  return (
    <p class="drift-difference" dir="auto">
      {parts.map(({ kind, text }, index) => {
        if (kind === 'same') return shortened(text, index === 0, index === parts.length - 1);
        const [Edit, words] = [kind === 'added' ? 'ins' : 'del', text.trimEnd()] as const;
        return [<Edit key={index}>{words}</Edit>, text.slice(words.length)];
      })}
    </p>
  );
}

function CopyOffer({ capture }: { capture: Capture }): JSX.Element | null {
  return useQuery(() => hasCopy(capture), [capture.id, capture.text]) ? (
    <Button look="link" onClick={() => openCaptureInCopy(capture)}>
      Open the kept copy
    </Button>
  ) : null;
}

/** Says so where a capture's page no longer shows it as it was quoted. */
export function DriftNote({ capture }: { capture: Capture }): JSX.Element | null {
  const { id, anchor } = capture;
  const drift = useQuery(() => getDrift(id), [id]);
  if (drift?.captureId !== id || !anchor) return null;
  const isChanged = drift.state === 'changed';
  return (
    <div class="drift" role="note" data-state={drift.state}>
      <p class="row">
        {isChanged ? <FileDiff aria-hidden /> : <SearchX aria-hidden />}
        <strong class="grow">{isChanged ? 'Changed on the page' : 'Missing from the page'}</strong>
        <Time time={drift.noticedAt} />
      </p>
      {isChanged ? (
        <Difference before={anchor.marked ?? anchor.exact} after={drift.text} />
      ) : (
        <p>It was removed, or is folded away or behind a login. Your quote is kept.</p>
      )}
      <CopyOffer capture={capture} />
    </div>
  );
}
