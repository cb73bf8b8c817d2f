import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { openWorkspace } from '@/components/library/open-workspace';
import { offerUndo } from '@/components/library/perform';
import { useQuery } from '@/components/library/use-query';
import { useStored } from '@/components/library/use-stored';
import { Button } from '@/components/ui/Button';
import { storedValue } from '@/lib/browser/stored-value';
import { countDoubted } from '@/lib/capture/store/doubts';
import { unauditedQuotes } from '@/lib/documents/pdf/store/audit';
import { counted } from '@/lib/text/excerpt';
import { RetakeBar } from './RetakeBar';

const wasTold = storedValue('local', 'toldOfEarlierQuotes', false);

function EarlierQuotesNotice(): JSX.Element | null {
  const isDue = useQuery(async () => (await unauditedQuotes(1)).length > 0, []);
  const count = useQuery(() => countDoubted('earlier-reader'), []);
  const isKnown = useStored(wasTold) ?? true;
  useEffect(() => {
    if (isDue)
      void import('@/lib/documents/pdf/jobs/audit-quotes').then(({ auditEarlierQuotes }) => auditEarlierQuotes());
  }, [isDue]);

  if (isKnown || isDue !== false || !count) return null;
  return (
    <section class="banner row wrap" aria-label="Quotes to check">
      <div class="field">
        <strong>Check {counted(count, 'quote')} from PDFs</strong>
        <p>On PDF pages with links, ARGUS 0.2.0 could save other words than those you selected. That is mended.</p>
      </div>
      <div class="row">
        <Button look="primary" onClick={() => Promise.all([wasTold.set(true), openWorkspace('review')])}>
          Review
        </Button>
        <Button look="ghost" title="They stay under To check, in the workspace" onClick={() => wasTold.set(true)}>
          Later
        </Button>
      </div>
    </section>
  );
}

export function CorrectionNotices(): JSX.Element {
  return (
    <>
      <RetakeBar class="banner" onReplaced={(groupId) => offerUndo('Quote replaced', groupId)} />
      <EarlierQuotesNotice />
    </>
  );
}
