import { MessageSquare } from 'lucide-preact';
import { Fragment, type JSX } from 'preact';
import { useActiveFiling } from '@/components/library/active-filing';
import { IconButton } from '@/components/ui/Button';
import { Chord } from '@/components/ui/Chord';
import { Menu, MenuItem } from '@/components/ui/Menu';
import type { CardRow } from '@/lib/argument/board/outline-rows';
import { useOutline } from './outline-state';
import { rowActions } from './row-actions';

function RowMenuItems({ row }: { row: CardRow }): JSX.Element {
  const groups = rowActions(useOutline(), row, useActiveFiling().claim?.id);
  return (
    <>
      {groups.map((actions, index) => (
        <Fragment key={index}>
          {index > 0 && <hr />}
          {actions.map(({ label, icon, chord, disabled, run }) => (
            <MenuItem key={label} icon={icon} disabled={disabled} onSelect={run}>
              <span class="grow">{label}</span>
              {chord && (
                <span aria-hidden>
                  <Chord chord={chord} />
                </span>
              )}
            </MenuItem>
          ))}
        </Fragment>
      ))}
    </>
  );
}

export function RowTools({ row }: { row: CardRow }): JSX.Element | null {
  const state = useOutline();
  if (state.draft.value?.id === row.card.id) return null;
  return (
    <span class="outline-tools">
      {(row.kind === 'claim' || !row.card.claim) && (
        <IconButton icon={MessageSquare} label="Add a comment" onClick={() => state.goTo(row.key, 'comment')} />
      )}
      <Menu label="More actions">
        <RowMenuItems row={row} />
      </Menu>
    </span>
  );
}
