import type { JSX } from 'preact';
import { SAMPLE_SESSION_PREFIX } from '@/lib/model/filing';
import { goTo } from '@/lib/store/commands/position';
import { allSessions } from '@/lib/store/queries/filing';
import { useDesk } from '../library/desk';
import { perform } from '../library/perform';
import { Button } from '../ui/Button';
import { openWorkspace } from '../workspace/open-workspace';
import './sample.css';

const commands = (): Promise<typeof import('@/lib/store/commands/sample')> => import('@/lib/store/commands/sample');

export async function openSample(): Promise<void> {
  const existing = (await allSessions()).find(({ id }) => id.startsWith(SAMPLE_SESSION_PREFIX));
  await perform(existing ? goTo({ sessionId: existing.id }) : (await commands()).addSampleSession);
  await openWorkspace('board');
}

export function SampleNotice(): JSX.Element | null {
  const { id } = useDesk().session;
  if (!id.startsWith(SAMPLE_SESSION_PREFIX)) return null;
  return (
    <p class="sample-notice row small">
      <span class="grow">This session is a sample.</span>
      <Button look="link" onClick={async () => perform((await commands()).removeSampleSession(id), 'Sample removed')}>
        Remove it
      </Button>
    </p>
  );
}
