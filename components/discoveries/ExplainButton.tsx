import { Sparkles } from 'lucide-preact';
import type { JSX } from 'preact';
import type { Connection } from '@/lib/model/connection';
import { modelSettings } from '@/lib/store/model-account';
import { useQuery } from '../library/use-query';
import { Button } from '../ui/Button';
import { openDialog } from '../ui/Dialog';

/** Only for a user who has a model. */
export function ExplainButton({ connection, close }: { connection: Connection; close(): void }): JSX.Element | null {
  if (!useQuery(modelSettings, [])) return null;
  async function explain(): Promise<void> {
    close();
    const { ExplainDialog } = await import('./ExplainDialog');
    openDialog(<ExplainDialog connection={connection} />);
  }
  return (
    <Button look="ghost" icon={Sparkles} onClick={explain}>
      How do these connect?
    </Button>
  );
}
