import type { JSX } from 'preact';
import { useQuery } from '@/components/library/use-query';
import { useStored } from '@/components/library/use-stored';
import { Button } from '@/components/ui/Button';
import { Section, Setting } from '@/components/ui/Section';
import { looksUpItself } from '@/lib/sources/browser/look-up-state';
import { hasReadPaper } from '@/lib/sources/store/look-ups';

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

/** Asks once, at the first paper. */
export function LookUpNotice(): JSX.Element | null {
  return useStored(looksUpItself) === 'unasked' ? <Question /> : null;
}

export function LookUpSection(): JSX.Element {
  const setting = useStored(looksUpItself);
  return (
    <Section title="Sources">
      <Setting
        title="Confirm papers’ records, and watch for retractions"
        about={`${WHAT_IS_SENT} It asks again each week.`}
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
