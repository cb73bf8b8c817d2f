import { useSignal } from '@preact/signals';
import { Library, ListChecks, Plug, SearchX, Send } from 'lucide-preact';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { openConnectZotero } from '@/components/exchange/import/open-import';
import { openSendToZotero } from '@/components/exchange/zotero/open-send';
import { useActiveFiling } from '@/components/library/active-filing';
import { useQuery } from '@/components/library/use-query';
import { useOffer } from '@/components/ui/actions';
import { Boundary } from '@/components/ui/Boundary';
import { Button } from '@/components/ui/Button';
import { EmptyState } from '@/components/ui/EmptyState';
import { Menu, MenuItem } from '@/components/ui/Menu';
import { VirtualList } from '@/components/ui/VirtualList';
import type { Source } from '@/lib/model/source';
import { matchingSources } from '@/lib/sources/find-sources';
import { getSource } from '@/lib/store/queries/sources';
import { counted } from '@/lib/text/excerpt';
import { LookUpProgress, lookUpAllAction } from './look-up/looking-up';
import { NeedsLook } from './NeedsLook';
import { SourceDetails } from './SourceDetails';
import { linkToSource, SourceRow } from './SourceRow';
import { useSources } from './use-sources';
import './sources.css';

function moveFocus(event: KeyboardEvent): void {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const links = [...document.querySelectorAll<HTMLElement>('.source-link')];
  links[links.indexOf(event.currentTarget as HTMLElement) + step]?.focus();
}

const NEEDS_A_LOOK = 'needs-a-look';

/** `path` is the id of the source whose details are shown, or `NEEDS_A_LOOK`. */
export function Sources({ path }: { path: string }): JSX.Element {
  const { session } = useActiveFiling();
  const scope = useSignal('session');
  const query = useSignal('');
  const sessionId = scope.value === 'session' ? session.id : undefined;
  const listed = useSources(sessionId);
  const { sources, doubles, needingLook } = listed;
  const shown = useMemo(() => matchingSources(sources ?? [], query.value), [sources, query.value]);
  const chosen = useQuery(() => getSource(decodeURIComponent(path)), [path]);
  const lookUpAll = lookUpAllAction(shown);
  useOffer('Sources', [lookUpAll]);

  const scopeChoice = (
    <select aria-label="Show sources of" value={scope} onChange={(event) => (scope.value = event.currentTarget.value)}>
      <option value="session">This session</option>
      <option value="all">All sessions</option>
    </select>
  );
  if (path === NEEDS_A_LOOK) return <NeedsLook {...listed}>{scopeChoice}</NeedsLook>;

  return (
    <div class={chosen ? 'sources has-chosen' : 'sources'}>
      <section class="sources-index" aria-label="Sources">
        <header class="row wrap">
          <h1>Sources</h1>
          <span class="grow quiet truncate">{sources && counted(shown.length, 'source')}</span>
          {scopeChoice}
          <input
            type="search"
            aria-label="Find a source"
            placeholder="Find by title, author, year or DOI"
            value={query}
            onInput={(event) => (query.value = event.currentTarget.value)}
          />
          {!!sources?.length && (
            <div class="row wrap sources-tools">
              <Button icon={ListChecks} onClick={() => (location.hash = `#sources/${NEEDS_A_LOOK}`)}>
                Needs a look <span class="quiet">{needingLook.length.toLocaleString('en')}</span>
              </Button>
              <Button look="ghost" icon={lookUpAll.icon} title={lookUpAll.about} onClick={lookUpAll.run}>
                {lookUpAll.label}
              </Button>
              <Menu
                label="Zotero"
                trigger={(props) => (
                  <Button look="ghost" icon={Plug} {...props}>
                    Zotero
                  </Button>
                )}
              >
                <MenuItem icon={Plug} onSelect={openConnectZotero}>
                  Connect Zotero…
                </MenuItem>
                <MenuItem icon={Send} onSelect={openSendToZotero}>
                  Send to Zotero…
                </MenuItem>
              </Menu>
            </div>
          )}
        </header>
        <LookUpProgress />
        {sources?.length === 0 && (
          <EmptyState icon={Library} title={sessionId ? 'No sources in this session' : 'No sources yet'}>
            <p>Capture a passage from a page or a PDF, and its source appears here, ready to cite.</p>
            <Button icon={Plug} onClick={openConnectZotero}>
              Connect Zotero…
            </Button>
          </EmptyState>
        )}
        {!!sources?.length && shown.length === 0 && (
          <EmptyState icon={SearchX} title="No source matches">
            <p>Try fewer words{sessionId && ', or look in all sessions'}.</p>
          </EmptyState>
        )}
        <div class="sources-list">
          <VirtualList data={shown}>
            {(source: Source) => (
              <Boundary key={source.id} name="This source" retryOn={source}>
                <a
                  class="source-link"
                  href={linkToSource(source.id)}
                  aria-current={source.id === chosen?.id}
                  onKeyDown={moveFocus}
                >
                  <SourceRow source={source} sessionId={sessionId} />
                </a>
              </Boundary>
            )}
          </VirtualList>
        </div>
      </section>
      {chosen ? (
        <Boundary key={chosen.id} name="This source" retryOn={chosen} fills>
          <SourceDetails source={chosen} doubles={doubles.get(chosen.id) ?? []} sessionId={sessionId} />
        </Boundary>
      ) : (
        <p class="sources-hint quiet">{shown.length > 0 && 'Choose a source to see its details and captures.'}</p>
      )}
    </div>
  );
}
