// One thing that the check says of a draft or of a chatbot's answer: a quotation, a citation, or words with no marks.
import { CircleAlert, CircleCheck, CircleHelp, Copy, TriangleAlert } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import { showExcerpt } from '@/components/cards/ExcerptDialog';
import { NoticeBadge } from '@/components/cards/SourceBadge';
import { openWorkspace } from '@/components/library/open-workspace';
import { Button } from '@/components/ui/Button';
import { tell } from '@/components/ui/Snackbar';
import {
  type CheckedCitation,
  type CheckedQuotation,
  type Provenance,
  provenanceWords,
  remarkOnRun,
  remarksOn,
  type UnquotedRun,
} from '@/lib/critique/draft/checked-draft';
import {
  type DraftFinding,
  FINDING_KINDS,
  kindsOfFinding,
  lesserKindsOf,
  wordsOfFinding,
} from '@/lib/critique/draft/findings';
import { openInCopy } from '@/lib/documents/browser/kinds';
import { getPassage } from '@/lib/search/store/evidence';
import { markKeysExported } from '@/lib/sources/store/edit-sources';
import { commit } from '@/lib/store/commit';
import { getCapture } from '@/lib/store/queries/captures';
import { getSource } from '@/lib/store/queries/sources';
import { quotationDifference } from '@/lib/text/quotations/judge';
import { withoutMarkup } from '@/lib/text/quotations/markup';
import './quotation-card.css';

export const GRAVITY_ICONS = { fault: TriangleAlert, doubt: CircleAlert, open: CircleHelp, fine: CircleCheck };

/** A cite key that has left ARGUS must go on naming its work. */
export async function keepKeysCited(findings: DraftFinding[]): Promise<void> {
  const keys = await Promise.all(
    findings.map(async (finding) => {
      if (!('citation' in finding) || !finding.citation.right) return [];
      const source = await getSource(finding.original?.sourceId);
      return source && !source.keyExported && finding.citation.right.includes(source.citeKey) ? source.citeKey : [];
    }),
  );
  if (keys.flat().length > 0) await commit(markKeysExported([...new Set(keys.flat())]));
}

const openRecord = (sourceId: string): Promise<void> => openWorkspace(`sources/${encodeURIComponent(sourceId)}`);

/** What has no reader opens in a dialog, so that the list keeps its place. */
async function showPassage(original: Provenance): Promise<void> {
  const { kind, id, copy, passageId, anchor } = original;
  if (kind === 'title') return openRecord(id);
  if (copy) return openInCopy(copy, original);
  const [capture, passage] = await Promise.all([getCapture(id), getPassage(passageId ?? '')]);
  const row = capture ?? passage;
  const around = `${anchor.prefix}${anchor.exact}${anchor.suffix}`;
  const text = row?.text.includes(anchor.exact) ? row.text : around;
  const from = capture ? 'captures' : 'passages';
  showExcerpt(
    { from, id: row?.id, text, label: provenanceWords(original), weight: capture?.weight, modelWritten: false },
    [anchor.exact],
  );
}

async function copy(text: string, what: string): Promise<void> {
  await navigator.clipboard.writeText(text);
  tell({ text: `Copied the ${what}` });
}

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

function Words({ finding }: { finding: CheckedQuotation | UnquotedRun }): JSX.Element {
  if (!('state' in finding) || finding.state !== 'altered') {
    return (
      <blockquote class="reading clamped" dir="auto">
        {withoutMarkup(wordsOfFinding(finding)).replace(/\s+/g, ' ')}
      </blockquote>
    );
  }
  const parts = quotationDifference(finding);
  return (
    <>
      <Side parts={parts} edit="added" />
      <div class="quotation-truth">
        <div class="row small">
          <span class="quiet grow">The source says</span>
          <Button look="link" onClick={() => copy(finding.trueWords, 'true words')}>
            Copy true words
          </Button>
        </div>
        <Side parts={parts} edit="removed" />
      </div>
    </>
  );
}

function RightCitation({
  right,
  onCopied,
}: Required<Pick<CheckedCitation, 'right'>> & { onCopied(): unknown }): JSX.Element {
  return (
    <button
      type="button"
      class="row-button row small quotation-citation"
      title="Copy this citation"
      onClick={() => copy(right, 'citation').then(onCopied)}
    >
      <span class="quiet">
        <span class="visually-hidden">Copy the citation. </span>Cite as
      </span>
      <bdi class="grow">{right}</bdi>
      <Copy aria-hidden />
    </button>
  );
}

function FoundWordsBody({ finding }: { finding: CheckedQuotation | UnquotedRun }): JSX.Element {
  const { original, citation } = finding;
  const isQuotation = 'quote' in finding;
  const remarks = (isQuotation ? remarksOn(finding) : [remarkOnRun(finding), citation.reason]).join(' ');
  return (
    <>
      <Words finding={finding} />
      {remarks && <p class="small">{remarks}</p>}
      {isQuotation && finding.state === 'exact' && finding.reason && (
        <p class="quiet small" dir="auto">
          The source says: {finding.trueWords}
        </p>
      )}
      {citation.right && citation.cited && (
        <p class="small">
          <span class="quiet">You cite</span> <bdi>{citation.cited}</bdi>
        </p>
      )}
      {citation.right && <RightCitation right={citation.right} onCopied={() => keepKeysCited([finding])} />}
      {original && (
        <footer class="row small quiet">
          <NoticeBadge source={original.notice && { notices: [{ kind: original.notice }] }} />
          <bdi class="grow truncate" title={original.title}>
            {[...new Set([provenanceWords(original), original.title])].join(' · ')}
          </bdi>
          <Button look="link" onClick={() => showPassage(original)}>
            {original.kind === 'title' ? 'Show source' : 'Show passage'}
          </Button>
        </footer>
      )}
    </>
  );
}

/** `children` say where it stands. */
export function QuotationCard({
  checked,
  children,
}: {
  checked: DraftFinding;
  children: ComponentChildren;
}): JSX.Element {
  const [kind] = kindsOfFinding(checked);
  const { words, gravity } = FINDING_KINDS[kind];
  const Icon = GRAVITY_ICONS[gravity];
  const name = 'quote' in checked ? `${FINDING_KINDS[checked.state].words} quotation` : words;
  const also = lesserKindsOf(checked);
  return (
    <article class="quotation" data-gravity={gravity} aria-label={name}>
      <header class="row">
        <Icon aria-hidden />
        <span class="row wrap grow">
          <strong>{words}</strong>
          {also.length > 0 && <span class="quiet">{also.join(', ')}</span>}
        </span>
        {children}
      </header>
      {'problem' in checked ? (
        <>
          <p class="reading" dir="auto">
            {checked.cited}
          </p>
          <p class="small">
            {checked.reason}{' '}
            {checked.sourceId && (
              <Button look="link" onClick={() => openRecord(checked.sourceId ?? '')}>
                Show source
              </Button>
            )}
          </p>
        </>
      ) : (
        <FoundWordsBody finding={checked} />
      )}
    </article>
  );
}
