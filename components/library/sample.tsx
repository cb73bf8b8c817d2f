import type { JSX } from 'preact';
import { Button } from '@/components/ui/Button';
import { goTo } from '@/lib/filing/store/position';
import { SAMPLE_SESSION_PREFIX } from '@/lib/model/filing';
import { allSessions } from '@/lib/store/queries/filing';
import { useActiveFiling } from './active-filing';
import { openWorkspace } from './open-workspace';
import { perform } from './perform';
import './sample.css';

const commands = (): Promise<typeof import('@/lib/exchange/store/sample')> => import('@/lib/exchange/store/sample');

export async function openSample(): Promise<void> {
  const existing = (await allSessions()).find(({ id }) => id.startsWith(SAMPLE_SESSION_PREFIX));
  await perform(existing ? goTo({ sessionId: existing.id }) : (await commands()).addSampleSession);
  await openWorkspace('board');
}

export function SampleNotice(): JSX.Element | null {
  const { id } = useActiveFiling().session;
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
