import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { openWorkspace } from '@/components/library/open-workspace';
import { useQuery } from '@/components/library/use-query';
import { useStored } from '@/components/library/use-stored';
import { Button } from '@/components/ui/Button';
import { Section, Setting } from '@/components/ui/Section';
import { looksUpItself, untoldRetractions } from '@/lib/sources/browser/look-up-state';
import { authorYear, titleOf } from '@/lib/sources/citation';
import { isRetracted } from '@/lib/sources/standing';
import { hasReadPaper } from '@/lib/sources/store/look-ups';
import { getSource } from '@/lib/store/queries/sources';
import { excerpt } from '@/lib/text/excerpt';

const WHAT_IS_SENT =
  'For each paper that you quote, ARGUS sends its DOI or arXiv id to Crossref or doi.org, or else its title and first author to Crossref. No quote, note or address is sent.';

function Question(): JSX.Element | null {
  if (!useQuery(hasReadPaper, [])) return null;
  return (
    <section class="banner row wrap" aria-label="Looking up papers">
      <div class="field">
        <strong>Confirm papers’ records, and watch for retractions?</strong>
        <p>{WHAT_IS_SENT}</p>
      </div>
      <div class="row">
        <Button look="primary" onClick={() => looksUpItself.set('on')}>
          Look them up
        </Button>
        <Button look="ghost" title="You can change this in Settings" onClick={() => looksUpItself.set('off')}>
          No
        </Button>
      </div>
    </section>
  );
}

function Retraction({ ids: [id = '', ...later] }: { ids: string[] }): JSX.Element | null {
  const found = useQuery(async () => ({ id, source: await getSource(id) }), [id]);
  const pass = (): Promise<void> => untoldRetractions.set(later);
  const isStale = found?.id === id && !(found.source && isRetracted(found.source));
  useEffect(() => void (isStale && pass()), [isStale, id]);
  if (!found?.source || isStale) return null;
  return (
    <section class="banner row wrap" aria-label="Retraction">
      <div class="field">
        <strong class="problem">A work that you quote has been retracted</strong>
        <bdi>{[authorYear(found.source.csl), excerpt(titleOf(found.source), 120)].filter(Boolean).join(': ')}</bdi>
      </div>
      <div class="row">
        <Button
          look="primary"
          onClick={() => Promise.all([pass(), openWorkspace(`sources/${encodeURIComponent(id)}`)])}
        >
          Show it
        </Button>
        <Button look="ghost" onClick={pass}>
          Dismiss
        </Button>
      </div>
    </section>
  );
}

/** Asks once, at the first paper, and later tells once of each retraction. */
export function LookUpNotice(): JSX.Element | null {
  const [setting, untold] = [useStored(looksUpItself), useStored(untoldRetractions)];
  if (untold?.length) return <Retraction ids={untold} />;
  return setting === 'unasked' ? <Question /> : null;
}

export function LookUpSection(): JSX.Element {
  const setting = useStored(looksUpItself);
  return (
    <Section title="Sources">
      <Setting
        title="Confirm papers’ records, and watch for retractions"
        about={`${WHAT_IS_SENT} It looks for retractions again each week.`}
      >
        <input
          type="checkbox"
          checked={setting === 'on'}
          onChange={({ currentTarget }) => looksUpItself.set(currentTarget.checked ? 'on' : 'off')}
        />
      </Setting>
    </Section>
  );
}
