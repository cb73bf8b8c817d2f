import { BookMarked, Heart, Scale, SearchAlert, Unlink } from 'lucide-preact';
import type { JSX } from 'preact';
import { type Finding, findingTitle } from '@/lib/model/critique/critique';
import './finding-tip.css';

const ICONS = { critique: Unlink, factuality: SearchAlert, sycophancy: Heart, bias: Scale };

export function CategoryMark({ finding: { category, evidenceId } }: { finding: Finding }): JSX.Element {
  const Icon = evidenceId ? BookMarked : ICONS[category];
  return <Icon class="category-mark" aria-hidden />;
}

export function FindingLabel({ finding }: { finding: Finding }): JSX.Element {
  return (
    <span class="finding-label row grow">
      <CategoryMark finding={finding} />
      <strong>{findingTitle(finding)}</strong>
      {finding.wasCheckedOnWeb && <span class="quiet truncate">Checked on the web</span>}
    </span>
  );
}

export function FindingTip({ finding }: { finding: Finding }): JSX.Element {
  return (
    <div class="finding-tip" role="tooltip" data-category={finding.category}>
      <FindingLabel finding={finding} />
      <p class="clamped" dir="auto">
        {finding.note}
      </p>
    </div>
  );
}
