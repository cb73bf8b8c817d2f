import { Check, Lock, Merge, Pencil, Tag } from 'lucide-preact';
import type { JSX } from 'preact';
import { editPrivateNote } from '@/components/cards/PrivateNotes';
import type { Source } from '@/lib/model/source';
import { needsLook } from '@/lib/sources/standing';
import { confirmSource } from '@/lib/sources/store/edit-sources';
import { settleOffer } from '@/lib/sources/store/look-ups';
import { perform } from '../library/perform';
import { askForTags, TagPopover } from '../tags/tag-editors';
import { type Action, useOffer } from '../ui/actions';
import { Button } from '../ui/Button';
import { openDialog } from '../ui/Dialog';
import { CorrectDialog } from './CorrectDialog';
import { useLookUpAction } from './look-up/looking-up';
import { MergeDialog } from './MergeDialog';

export function SourceActions({ source }: { source: Source }): JSX.Element {
  const lookUp = useLookUpAction(source);
  const confirm = {
    label: 'It is right',
    icon: Check,
    run: () => perform(confirmSource(source.id), 'Source confirmed').then(() => settleOffer(source.id)),
  };
  const actions: Action[] = [
    ...(needsLook(source) ? [confirm] : []),
    { label: 'Correct', icon: Pencil, run: () => openDialog(<CorrectDialog source={source} />) },
    { label: 'Merge', icon: Merge, run: () => openDialog(<MergeDialog source={source} />) },
    lookUp,
    { label: 'Private note', icon: Lock, run: () => editPrivateNote({ sourceId: source.id }) },
  ];
  const subject = { table: 'sources' as const, ids: [source.id] };
  useOffer('This source', [...actions, { label: 'Tags…', icon: Tag, run: () => askForTags(subject) }]);

  return (
    <div class="row wrap">
      {actions.map(({ label, about, icon, run }, index) => (
        <Button key={index} icon={icon} title={about} aria-busy={run === lookUp.run && lookUp.isBusy} onClick={run}>
          {label}
        </Button>
      ))}
      <TagPopover
        {...subject}
        trigger={(props) => (
          <Button icon={Tag} {...props}>
            Tags
          </Button>
        )}
      />
    </div>
  );
}
