import { useSignal } from '@preact/signals';
import { FileUp, Library, ListChecks, Plug, SearchX, Send } from 'lucide-preact';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { NamedOptions } from '@/components/cards/PlaceOptions';
import { openConnectZotero, openImport } from '@/components/exchange/import/open-import';
import { openSendToZotero } from '@/components/exchange/zotero/open-send';
import { useActiveFiling } from '@/components/library/active-filing';
import { sourcesTag } from '@/components/library/feed-state';
import { useQuery } from '@/components/library/use-query';
import { TagFilter } from '@/components/search/TagFilter';
import { useOffer } from '@/components/ui/actions';
import { Boundary } from '@/components/ui/Boundary';
import { Button } from '@/components/ui/Button';
import { EmptyState } from '@/components/ui/EmptyState';
import { Menu, MenuItem } from '@/components/ui/Menu';
import { VirtualList } from '@/components/ui/VirtualList';
import type { Source } from '@/lib/model/source';
import { hasTag } from '@/lib/model/tag';
import { startSearch } from '@/lib/search/jobs/search-client';
import { getSource } from '@/lib/store/queries/sources';
import { counted } from '@/lib/text/excerpt';
import { LookUpProgress, lookUpAllAction } from './look-up/looking-up';
import { NeedsLook } from './NeedsLook';
import { SourceDetails } from './SourceDetails';
import { linkToSource, SourceRow } from './SourceRow';
import { useMatching, useSources } from './use-sources';
import './sources.css';

function moveFocus(event: KeyboardEvent): void {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const links = [...document.querySelectorAll<HTMLElement>('.source-link')];
  links[links.indexOf(event.currentTarget as HTMLElement) + step]?.focus();
}

const NEEDS_A_LOOK = 'needs-a-look';

const NONE_IN: Record<string, string> = {
  session: 'No sources in this session',
  all: 'No sources yet',
  files: 'No files or saved chats in this session',
};

/** `path` is the id of the source whose details are shown, or `NEEDS_A_LOOK`. */
export function Sources({ path }: { path: string }): JSX.Element {
  const { session, themes } = useActiveFiling();
  const choice = useSignal('session');
  const query = useSignal('');
  const themeId = themes.find(({ id }) => id === choice.value)?.id;
  // A theme that was chosen may have been deleted, or left with its session.
  const scope = themeId ?? (['all', 'files'].includes(choice.value) ? choice.value : 'session');
  const sessionId = scope === 'all' ? undefined : session.id;
  const listed = useSources(sessionId ? { sessionId, themeId, onlyFiles: scope === 'files' } : undefined);
  const { sources, doubles, needingLook } = listed;
  const tag = sourcesTag.value;
  const tagged = useMemo(() => (tag ? sources?.filter((source) => hasTag(source, tag)) : sources), [sources, tag]);
  const shown = useMatching(tagged, query.value);
  const chosen = useQuery(() => getSource(decodeURIComponent(path)), [path]);
  const lookUpAll = lookUpAllAction(shown);
  useOffer('Sources', [lookUpAll]);

  const scopeChoice = (
    <select aria-label="Show sources of" value={scope} onChange={(event) => (choice.value = event.currentTarget.value)}>
      <option value="session">This session</option>
      <option value="all">All sessions</option>
      <option value="files">Files and saved chats</option>
      <optgroup label="In the theme">
        <NamedOptions rows={themes} />
      </optgroup>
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
          <div class="row sources-finding">
            <input
              type="search"
              class="grow"
              aria-label="Find a source"
              placeholder="Find by title, author, DOI or words of the text"
              onFocus={startSearch}
              value={query}
              onInput={(event) => (query.value = event.currentTarget.value)}
            />
            {(tag || sources?.some(({ tags }) => tags)) && (
              <TagFilter tag={tag} rows={async () => sources ?? []} onPick={(picked) => (sourcesTag.value = picked)} />
            )}
          </div>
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
          <EmptyState icon={Library} title={NONE_IN[scope] ?? 'No sources in this theme'}>
            <p>Capture a passage from a page or a PDF, or drop files here. Each source appears here, ready to cite.</p>
            <Button icon={FileUp} onClick={openImport}>
              Import files…
            </Button>
            <Button icon={Plug} onClick={openConnectZotero}>
              Connect Zotero…
            </Button>
          </EmptyState>
        )}
        {!!sources?.length && shown.length === 0 && (
          <EmptyState icon={SearchX} title="No source matches">
            <p>
              Try {tag ? 'another tag or ' : ''}fewer words{sessionId && ', or look in all sessions'}.
            </p>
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
        <p class="sources-hint quiet">
          {shown.length > 0 && 'Choose a source to see its details, copies and captures.'}
        </p>
      )}
    </div>
  );
}
