import type { JSX } from 'preact';
import { Dialog, openDialog } from '@/components/ui/Dialog';
import { Popover, type TriggerProps } from '@/components/ui/Popover';
import { TagField, type TagSubject } from './TagField';

export function TagPopover({
  trigger,
  ...subject
}: TagSubject & { trigger(props: TriggerProps): JSX.Element }): JSX.Element {
  return (
    <Popover label="Tags" class="tag-popover" trigger={trigger}>
      {() => <TagField {...subject} />}
    </Popover>
  );
}

/** For the palette, which has no button for a popover to stand beside. */
export function askForTags(subject: TagSubject): void {
  openDialog(
    <Dialog title="Tags" closeLabel="Done">
      <TagField {...subject} />
    </Dialog>,
  );
}

export async function openAllTags(): Promise<void> {
  const { AllTagsDialog } = await import('./AllTagsDialog');
  openDialog(<AllTagsDialog />);
}
