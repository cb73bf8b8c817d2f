import { Check, FileText, Folders, ListTree, type LucideIcon, PanelRight, Plug, RefreshCw } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import { browser } from 'wxt/browser';
import { WeightLabel } from '@/components/cards/WeightLabel';
import { openEmptyReader } from '@/components/documents/pdf/open-reader';
import { openConnectZotero } from '@/components/exchange/import/open-import';
import { useActiveFiling } from '@/components/library/active-filing';
import { HelpLink } from '@/components/library/HelpLink';
import { openWorkspace } from '@/components/library/open-workspace';
import { perform } from '@/components/library/perform';
import { SettingsLink } from '@/components/library/SettingsLink';
import { openSample } from '@/components/library/sample';
import { useKeys } from '@/components/library/use-keys';
import { useQuery } from '@/components/library/use-query';
import { useStored } from '@/components/library/use-stored';
import { BackupPromise } from '@/components/sync/AutomaticBackups';
import { HostLine } from '@/components/sync/HostLine';
import { LibraryNotices } from '@/components/sync/LibraryNotices';
import { openSyncSettings } from '@/components/sync/SyncLine';
import { Button } from '@/components/ui/Button';
import { Chord } from '@/components/ui/Chord';
import { startClaim } from '@/lib/argument/store/claims';
import { openSidePanel } from '@/lib/browser/side-panel';
import { claimWords } from '@/lib/model/claim';
import { newId } from '@/lib/model/ids';
import { WEIGHT_MEANINGS, WEIGHTS } from '@/lib/model/weight';
import { firstStepsTaken } from '@/lib/store/queries/first-steps';
import { syncState } from '@/lib/sync/browser/sync-state';
import { excerpt } from '@/lib/text/excerpt';
import './welcome.css';

const PRACTICE =
  'A good note keeps the author’s words and your verdict apart. Copy a sentence exactly, and it can be checked ' +
  'years later. Paraphrase it in a hurry, and you may end up citing something that nobody said. Yet quotations ' +
  'alone make no argument: they need weighing, one against another.';

interface StepProps {
  number: number;
  title: string;
  isDone?: boolean;
  children: ComponentChildren;
}

/** It stays open once it is done, so that nothing moves under the pointer and it can be tried again. */
function Step({ number, title, isDone, children }: StepProps): JSX.Element {
  return (
    <li class={isDone ? 'welcome-step done' : 'welcome-step'} aria-label={title}>
      <span class="welcome-tick" role="img" aria-label={isDone ? 'Done' : 'To do'}>
        {isDone ? <Check aria-hidden /> : number}
      </span>
      <div class="stack">
        <h2>{title}</h2>
        {children}
      </div>
    </li>
  );
}

function Weights(): JSX.Element {
  return (
    <dl class="welcome-weights">
      {WEIGHTS.map((weight) => (
        <div key={weight}>
          <dt>
            <WeightLabel weight={weight} />
          </dt>
          <dd>{WEIGHT_MEANINGS[weight]}</dd>
        </div>
      ))}
    </dl>
  );
}

function Keys(): JSX.Element {
  const keyOf = useKeys();
  return (
    <details>
      <summary class="quiet">Faster, with keys</summary>
      <dl class="welcome-weights">
        {WEIGHTS.filter((weight) => keyOf(`capture_${weight}`)).map((weight) => (
          <div key={weight}>
            <dt>
              <WeightLabel weight={weight} />
            </dt>
            <dd>
              <Chord chord={keyOf(`capture_${weight}`)} />
            </dd>
          </div>
        ))}
      </dl>
      <SettingsLink to="keys">Change the keys, or set up a macro pad</SettingsLink>
    </details>
  );
}

function FirstClaim(): JSX.Element {
  const { claim } = useActiveFiling();
  async function makeClaim(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    const form = event.currentTarget as HTMLFormElement;
    await perform(startClaim(newId('claim'), String(new FormData(form).get('text'))));
    form.reset();
  }
  return (
    <>
      <form class="row wrap" onSubmit={makeClaim}>
        <input
          name="text"
          dir="auto"
          required
          autocomplete="off"
          aria-label="Your claim"
          placeholder="What do you want to argue?"
        />
        <Button type="submit">Make the claim</Button>
      </form>
      <p class="quiet" role="status">
        {claim ? (
          <>
            What you weigh now counts for or against “<bdi>{excerpt(claimWords(claim), 120)}</bdi>”. You can change the
            claim at the top of the panel.
          </>
        ) : (
          'Or select words that say it, and click Claim in the bar.'
        )}
      </p>
    </>
  );
}

interface OfferProps {
  icon: LucideIcon;
  label: string;
  onClick(): unknown;
  children: string;
}

function Offer({ label, children, ...button }: OfferProps): JSX.Element {
  return (
    <li class="stack">
      <Button {...button}>{label}</Button>
      <p class="quiet">{children}</p>
    </li>
  );
}

export function Welcome(): JSX.Element {
  const taken = useQuery(firstStepsTaken, []);
  const isSyncing = !!useStored(syncState);
  const doneCount = Object.values(taken ?? {}).filter(Boolean).length;
  const lookOf = (isNext: boolean | undefined): 'primary' | undefined => (isNext ? 'primary' : undefined);
  return (
    <main class="welcome stack">
      <LibraryNotices />
      <header class="field">
        <div class="row">
          <img src="/icon/icon.svg" alt="" width={36} height={36} />
          <h1>From a quote to an argument</h1>
        </div>
        <p class="quiet">
          ARGUS saves exact quotes with their sources, and sets them under your claims.{' '}
          <span role="status">{doneCount ? `${doneCount} of 4 steps done.` : 'Four steps show how.'}</span>
        </p>
      </header>
      <ol class="plain-list welcome-steps">
        <Step number={1} title="Save a quote" isDone={taken?.quote}>
          <p>Select a sentence below with the mouse, and click a weight in the small bar that appears.</p>
          <p class="reading">{PRACTICE}</p>
          <Weights />
          <div class="row wrap">
            <Button
              look={lookOf(taken?.quote && !taken.claim)}
              icon={PanelRight}
              onClick={() => openSidePanel(browser.windows.WINDOW_ID_CURRENT)}
            >
              Open the panel
            </Button>
            <p class="quiet grow" role="status">
              {taken?.quote
                ? 'Saved, with its source. It works the same on any page.'
                : 'It shows your quotes beside what you read.'}{' '}
              ARGUS’s icon opens the panel too: pin that from the browser’s Extensions button.
            </p>
          </div>
          <Keys />
        </Step>
        <Step number={2} title="Make a claim" isDone={taken?.claim}>
          <p>A claim is a sentence that you want to argue. Quotes gather under it, for and against.</p>
          <FirstClaim />
        </Step>
        <Step number={3} title="Quote from a PDF" isDone={taken?.pdf}>
          <p>Open a paper from your computer, and select words in it. The quote keeps its page number.</p>
          <div>
            <Button look={lookOf(taken?.claim && !taken.pdf)} icon={FileText} onClick={openEmptyReader}>
              Open a PDF…
            </Button>
          </div>
        </Step>
        <Step number={4} title="Build your outline" isDone={taken?.outline}>
          <p>
            The outline sets your claims in order. Drag a quote under a claim, and export it all to Word with its
            citations.
          </p>
          <div>
            <Button look={lookOf(taken?.claim && taken.pdf)} icon={ListTree} onClick={() => openWorkspace('outline')}>
              Open the outline
            </Button>
          </div>
        </Step>
      </ol>
      <section class="stack" aria-label="When you are ready">
        <h2>When you are ready</h2>
        <ul class="plain-list welcome-offers">
          <Offer icon={Plug} label="Connect Zotero…" onClick={openConnectZotero}>
            Bring in your references, PDFs and annotations.
          </Offer>
          <Offer
            icon={isSyncing ? Check : RefreshCw}
            label={isSyncing ? 'Sync is on' : 'Set up sync'}
            onClick={openSyncSettings}
          >
            Carry on at another computer, through a folder in OneDrive or Dropbox.
          </Offer>
          <Offer icon={Folders} label="See a sample session" onClick={openSample}>
            Look around a small finished argument, apart from your own work.
          </Offer>
        </ul>
      </section>
      <footer class="field">
        <p class="quiet">
          <HelpLink>The guide</HelpLink> goes on to a checked Word chapter. To come back here, choose Getting started in
          the panel’s menu.
        </p>
        <BackupPromise />
        <HostLine />
      </footer>
    </main>
  );
}
