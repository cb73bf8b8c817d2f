import { Flag } from 'lucide-preact';
import type { JSX } from 'preact';
import type { Capture } from '@/lib/model/capture';
import { LinkHandle } from '../connections/LinkHandle';
import { useDesk } from '../library/desk';
import { ActionItems } from '../ui/actions';
import { IconButton } from '../ui/Button';
import { Menu } from '../ui/Menu';
import { captureActions } from './capture-actions';

export function CardActions({ capture }: { capture: Capture }): JSX.Element {
  const { connect, flag, remove, using, filing } = captureActions(capture, useDesk().session.id);
  return (
    <div class="card-actions">
      <LinkHandle capture={capture} onClick={connect.run} />
      <IconButton icon={Flag} label="Flag" aria-pressed={capture.flagged} onClick={flag.run} />
      <IconButton icon={remove.icon} label={remove.label} onClick={remove.run} />
      <Menu label="More actions">
        <ActionItems actions={using} />
        <hr />
        <ActionItems actions={filing} />
      </Menu>
    </div>
  );
}
