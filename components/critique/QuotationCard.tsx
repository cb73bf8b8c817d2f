import { CircleCheck, CircleHelp, TriangleAlert } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import { NoticeBadge } from '@/components/cards/SourceBadge';
import { SourceLine } from '@/components/cards/SourceLine';
import { useQuery } from '@/components/library/use-query';
import { Button } from '@/components/ui/Button';
import { tell } from '@/components/ui/Snackbar';
import type { CheckedQuotation } from '@/lib/critique/draft/check-draft';
import { getCapture } from '@/lib/store/queries/captures';
import { getSource } from '@/lib/store/queries/sources';
import { quotationDifference } from '@/lib/text/quotations/judge';
import { withoutMarkup } from '@/lib/text/quotations/markup';
import './quotation-card.css';

const LOOKS = {
  exact: { word: 'Exact', Icon: CircleCheck },
  altered: { word: 'Altered', Icon: TriangleAlert },
  unknown: { word: 'Unknown', Icon: CircleHelp },
};

/** One side of a difference, with what the other side lacks marked. */
function Side({
  parts,
  edit,
}: {
  parts: ReturnType<typeof quotationDifference>;
  edit: 'added' | 'removed';
}): JSX.Element {
  return (
    <blockquote class="reading" dir="auto">
      {parts.map(({ kind, text }, index) => {
        if (kind !== edit) return kind === 'same' && text.replace(/(?<=\p{L})$/u, index < parts.length - 1 ? ' ' : '');
        const words = text.trimEnd();
        return [<mark key={index}>{words}</mark>, text.slice(words.length)];
      })}
    </blockquote>
  );
}

/** `children` say where the quotation stands. */
export function QuotationCard({
  checked,
  children,
}: {
  checked: CheckedQuotation;
  children: ComponentChildren;
}): JSX.Element {
  const { state, quote, reason, original } = checked;
  const { word, Icon } = LOOKS[state];
  const origin = useQuery(
    async () => original && { capture: await getCapture(original.id), source: await getSource(original.sourceId) },
    [original?.id],
  );
  const parts = checked.state === 'altered' ? quotationDifference(checked) : undefined;
  const copy = (): Promise<void> =>
    navigator.clipboard.writeText(checked.trueWords ?? '').then(() => tell({ text: 'Copied the true words' }));
  return (
    <article class="quotation" data-state={state} aria-label={`${word} quotation`}>
      <header class="row">
        <Icon aria-hidden />
        <strong class="grow">{word}</strong>
        {children}
      </header>
      {parts ? (
        <Side parts={parts} edit="added" />
      ) : (
        <blockquote class="reading clamped" dir="auto">
          {withoutMarkup(quote).replace(/\s+/g, ' ')}
        </blockquote>
      )}
      {parts && (
        <div class="quotation-truth">
          <span class="quiet small">The source says</span>
          <Side parts={parts} edit="removed" />
        </div>
      )}
      {(reason || state === 'unknown') && <p class="quiet small">{reason ?? 'Nothing in your library is like it.'}</p>}
      {state === 'exact' && reason && (
        <p class="quiet small" dir="auto">
          The source says: {checked.trueWords}
        </p>
      )}
      {original && (
        <footer class="row small quiet">
          <span class="row grow">
            <NoticeBadge source={origin?.source} />
            {origin?.capture ? (
              <SourceLine capture={origin.capture} />
            ) : (
              <span class="truncate">{origin?.source?.csl.title}</span>
            )}
          </span>
          {parts && (
            <Button look="link" onClick={copy}>
              Copy true words
            </Button>
          )}
        </footer>
      )}
    </article>
  );
}
