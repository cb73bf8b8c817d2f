import { useSignal } from '@preact/signals';
import { ChevronDown, ChevronRight } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect, useMemo, useRef } from 'preact/hooks';
import { Boundary } from '@/components/ui/Boundary';
import { Button } from '@/components/ui/Button';
import { VirtualList, type VirtualListHandle } from '@/components/ui/VirtualList';
import type { CheckedDraft } from '@/lib/critique/draft/checked-draft';
import type { Draft } from '@/lib/critique/draft/draft';
import {
  type DraftFinding,
  FINDING_KINDS,
  type FindingKind,
  groupFindings,
  headingOfGroup,
  placeInDraft,
  wordsOfFinding,
} from '@/lib/critique/draft/findings';
import { GRAVITY_ICONS, QuotationCard } from './QuotationCard';

type Group = ReturnType<typeof groupFindings>[number];
type Row = { key: string } & ({ group: Group; finding?: undefined } | { finding: DraftFinding; group?: undefined });

/** A row's key has no line in it, so that a card stays as it is while lines are typed above its words. */
function rowsOf(groups: Group[], folded: FindingKind[]): Row[] {
  const seen = new Map<string, number>();
  function rowOf(finding: DraftFinding): Row {
    const words = wordsOfFinding(finding);
    seen.set(words, (seen.get(words) ?? 0) + 1);
    return { key: `${seen.get(words)} ${words}`, finding };
  }
  return groups.flatMap((group) => [
    { key: group.kind, group },
    ...(folded.includes(group.kind) ? [] : group.findings.map(rowOf)),
  ]);
}

interface Props {
  checked: CheckedDraft;
  format: Draft['format'];
  onShow(finding: DraftFinding): void;
}

/** The count of each kind of finding, and under that their cards. */
export function DraftFindings({ checked, format, onShow }: Props): JSX.Element {
  const folded = useSignal<FindingKind[]>(['unchecked', 'exact']);
  const sought = useSignal<{ kind: FindingKind } | undefined>(undefined);
  const list = useRef<VirtualListHandle>(null);
  const groups = useMemo(() => groupFindings(checked), [checked]);
  const rows = useMemo(() => rowsOf(groups, folded.value), [groups, folded.value]);
  const headings = rows.flatMap(({ group }, index) => (group ? index : []));

  function fold(kind: FindingKind, isFolded: boolean): void {
    folded.value = [...folded.value.filter((other) => other !== kind), ...(isFolded ? [kind] : [])];
  }

  function goTo(kind: FindingKind): void {
    fold(kind, false);
    sought.value = { kind };
  }

  useEffect(() => {
    if (!sought.value) return;
    const { kind } = sought.value;
    list.current?.scrollToIndex(rows.findIndex(({ key }) => key === kind));
    document.getElementById(`findings-${kind}`)?.focus({ preventScroll: true });
  }, [sought.value]);

  function heading({ kind, findings }: Group): JSX.Element {
    const isFolded = folded.value.includes(kind);
    return (
      <h2 class="draft-group" key={kind}>
        <button
          type="button"
          id={`findings-${kind}`}
          class="row-button row"
          aria-expanded={!isFolded}
          onClick={() => fold(kind, !isFolded)}
        >
          {isFolded ? <ChevronRight aria-hidden /> : <ChevronDown aria-hidden />}
          {headingOfGroup(kind)} <span class="quiet">{findings.length}</span>
        </button>
      </h2>
    );
  }

  return (
    <>
      {groups.length > 1 && (
        <nav class="row wrap small draft-counts" aria-label="Kinds of finding">
          {groups.map(({ kind, findings }) => {
            const { gravity } = FINDING_KINDS[kind];
            return (
              <Button key={kind} icon={GRAVITY_ICONS[gravity]} data-gravity={gravity} onClick={() => goTo(kind)}>
                {headingOfGroup(kind)} <strong>{findings.length}</strong>
              </Button>
            );
          })}
        </nav>
      )}
      <div class="draft-list">
        <VirtualList ref={list} data={rows} keepMounted={headings} itemSize={140}>
          {({ key, group, finding }) =>
            group ? (
              heading(group)
            ) : (
              <div class="draft-result" key={key}>
                <Boundary name="This finding" retryOn={finding}>
                  <QuotationCard checked={finding}>
                    <Button look="link" onClick={() => onShow(finding)}>
                      {placeInDraft(format, finding.line)}
                    </Button>
                  </QuotationCard>
                </Boundary>
              </div>
            )
          }
        </VirtualList>
      </div>
    </>
  );
}
