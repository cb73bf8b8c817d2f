import { signal, useSignal } from '@preact/signals';
import { Eraser, MessagesSquare, RotateCw, ScanSearch, Square } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { SettingsLink } from '@/components/library/SettingsLink';
import { useQuery } from '@/components/library/use-query';
import { useStored } from '@/components/library/use-stored';
import { type Action, ActionItems, useOffer } from '@/components/ui/actions';
import { Boundary } from '@/components/ui/Boundary';
import { Button, IconButton } from '@/components/ui/Button';
import { EmptyState } from '@/components/ui/EmptyState';
import { lazyView } from '@/components/ui/lazy-view';
import { Menu } from '@/components/ui/Menu';
import { tell, tellFailure } from '@/components/ui/Snackbar';
import { Time } from '@/components/ui/Time';
import { modelSettings } from '@/lib/ai/store/model-account';
import { sendMessage } from '@/lib/browser/messages';
import type { Tab } from '@/lib/browser/tabs';
import { type CheckedQuotation, STATES } from '@/lib/critique/draft/checked-draft';
import { checkAnswers } from '@/lib/critique/jobs/chat-quotations';
import { critiquePage, critiqueRuns } from '@/lib/critique/jobs/critique-runs';
import { getCritique, updateCritique } from '@/lib/critique/store/critiques';
import { seekInTab } from '@/lib/documents/browser/read-tab';
import { watchReadingTab } from '@/lib/documents/browser/reading-url';
import { type Critique, standingFindings } from '@/lib/model/critique/critique';
import { type ModelSettings, recipientOf } from '@/lib/model/model-account';
import { pageKey } from '@/lib/model/page-key';
import { counted } from '@/lib/text/excerpt';
import { FindingCard } from './FindingCard';
import { QuotationCard } from './QuotationCard';
import { saveChatIn } from './saving';
import { WatchLine } from './WatchLine';
import { WebSources } from './WebSources';
import './critique.css';

const ConceptGraph = lazyView(async () => (await import('./ConceptGraphView')).ConceptGraphView);
const readingTab = { watch: watchReadingTab };
const chosen = signal<'Findings' | 'Quotations' | 'Concepts'>('Findings');

function Findings({ critique, tab }: { critique: Critique; tab: Tab }): JSX.Element {
  const { dropped, notices, model, checkedAt, groundings } = critique;
  const findings = standingFindings(critique).toSorted((a, b) => Number(!!b.evidenceId) - Number(!!a.evidenceId));
  return (
    <div class="critique-list">
      {notices.map((notice) => (
        <p key={notice} class="critique-notice small">
          {notice}
        </p>
      ))}
      {findings.map((finding) => (
        <Boundary key={finding.id} name="This finding">
          <FindingCard finding={finding} tab={tab} />
        </Boundary>
      ))}
      {findings.length === 0 && <p class="quiet">No findings stand. That is no proof that all of it is right.</p>}
      {dropped > 0 && (
        <p class="quiet small">Dropped {counted(dropped, 'finding')} that cited words or a quote that are not there.</p>
      )}
      <WebSources groundings={groundings} />
      <p class="quiet small">
        {model} · <Time time={checkedAt} />
      </p>
    </div>
  );
}

/** They are checked anew at each visit and each check, since the library changes. */
function useQuotations(critique: Critique | undefined): CheckedQuotation[] {
  const checked = useSignal({ pageKey: '', quotations: [] as CheckedQuotation[] });
  const { pageKey: key = '', quoting = [] } = critique ?? {};
  useEffect(() => {
    const leaving = new AbortController();
    checkAnswers(quoting, leaving.signal).then(
      (lists) => (checked.value = { pageKey: key, quotations: lists.flat() }),
      (error: unknown) => leaving.signal.aborted || tellFailure(error),
    );
    return () => leaving.abort();
  }, [critique]);
  return checked.value.pageKey === key ? checked.value.quotations : [];
}

function Quotations({ quotations, tab }: { quotations: CheckedQuotation[]; tab: Tab }): JSX.Element {
  return (
    <div class="critique-list">
      {STATES.flatMap((state) => quotations.filter((each) => each.state === state)).map((each, index) => (
        <Boundary key={index} name="This quotation">
          <QuotationCard checked={each}>
            <Button look="link" onClick={() => seekInTab(tab, { words: each.quote })}>
              Show
            </Button>
          </QuotationCard>
        </Boundary>
      ))}
    </div>
  );
}

function Invitation({ settings }: { settings: ModelSettings | null | undefined }): JSX.Element {
  return (
    <EmptyState icon={ScanSearch} title="Check what you read">
      <p>
        Find falsehood, flattery and bias in a chatbot’s answers, an article or a PDF, and what contradicts your own
        quotes.
      </p>
      {settings ? (
        <p class="small">Its text, and your quotes that bear on it, go to {recipientOf(settings)}.</p>
      ) : (
        <p class="small">
          That takes <SettingsLink to="models">a model</SettingsLink>. A chatbot’s quotations are checked without one.
        </p>
      )}
    </EmptyState>
  );
}

async function forget(tab: Tab, critique: Critique): Promise<void> {
  const set = (kept?: Critique): Promise<void> =>
    updateCritique(critique.pageKey, () => kept).then(() => sendMessage('critiqueChanged', tab.id));
  await set();
  tell({ text: 'Findings forgotten', action: { label: 'Undo', run: () => set(critique) } });
}

function CritiqueMenu({ tab, critique, isBusy }: { tab: Tab; critique?: Critique; isBusy: boolean }): JSX.Element {
  const actions: Action[] = [
    {
      label: 'Check all of it again',
      icon: RotateCw,
      disabled: !critique || isBusy,
      run: () => critiquePage(tab, true),
    },
    { label: 'Forget these findings', icon: Eraser, disabled: !critique, run: () => critique && forget(tab, critique) },
  ];
  useOffer('Check', actions);
  return (
    <Menu label="More checks">
      <ActionItems actions={actions} />
    </Menu>
  );
}

export function CritiqueView(): JSX.Element | null {
  const tab = useStored(readingTab);
  const key = pageKey(tab?.url ?? '');
  const read = useQuery(() => getCritique(key), [key]);
  const settings = useQuery(modelSettings, []);
  const critique = read?.pageKey === key ? read : undefined;
  const quotations = useQuotations(critique);
  if (!tab) return <Invitation settings={settings} />;
  const { step, stop, problem, isUpToDate } = critiqueRuns.value[key] ?? {};
  const altered = quotations.filter(({ state }) => state === 'altered').length;
  const views = [
    ...(critique?.model ? [{ name: 'Findings' as const, count: standingFindings(critique).length }] : []),
    ...(quotations.length ? [{ name: 'Quotations' as const, count: quotations.length }] : []),
    ...(critique?.concepts.length ? [{ name: 'Concepts' as const, count: critique.concepts.length }] : []),
  ];
  const shown = (views.find(({ name }) => name === chosen.value) ?? views[0])?.name;

  return (
    <section class="critique" aria-label="Check">
      <header class="row">
        {step ? (
          <Button key="stop" icon={Square} once onClick={stop}>
            Stop
          </Button>
        ) : (
          <Button key="check" look="primary" icon={ScanSearch} once onClick={() => critiquePage(tab)}>
            Check this page
          </Button>
        )}
        <span class="grow truncate quiet small" dir="auto">
          {tab.title}
        </span>
        <IconButton icon={MessagesSquare} label="Save conversation" once onClick={() => saveChatIn(tab)} />
        <CritiqueMenu tab={tab} critique={critique} isBusy={!!step} />
      </header>
      <WatchLine url={tab.url} />
      <p class="quiet small" role="status">
        {step ?? (isUpToDate && 'Nothing is new since the last check.')}
      </p>
      {problem && (
        <p class="problem" role="alert">
          {problem}
        </p>
      )}
      {altered > 0 && <p class="problem small">{counted(altered, 'quotation is', 'quotations are')} altered.</p>}
      {views.length > 0 && (
        <nav class="row" aria-label="Results">
          {views.map(({ name, count }) => (
            <Button key={name} look="ghost" aria-current={name === shown} onClick={() => (chosen.value = name)}>
              {name} <span class="quiet">{count}</span>
            </Button>
          ))}
        </nav>
      )}
      {critique && shown === 'Findings' && <Findings critique={critique} tab={tab} />}
      {shown === 'Quotations' && <Quotations quotations={quotations} tab={tab} />}
      {critique && shown === 'Concepts' && (
        <Boundary name="The graph of concepts" fills>
          <ConceptGraph critique={critique} tab={tab} />
        </Boundary>
      )}
      {!shown && <Invitation settings={settings} />}
    </section>
  );
}
