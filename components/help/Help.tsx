import { useSignal } from '@preact/signals';
import { Fragment, type JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { HelpResults } from './HelpResults';
import { ManualText } from './ManualText';
import { CONTENTS_PAGE, MANUAL, type ManualPage } from './manual';
import './help.css';

const FIRST_PAGE = 'guide';
const CONTENTS = MANUAL.get(CONTENTS_PAGE) as ManualPage;

const addressNow = (): string => location.hash.slice(1) || FIRST_PAGE;

function Article({ page }: { page: ManualPage }): JSX.Element {
  return (
    <>
      {page.sections.map(({ address, heading, depth, tokens }) => {
        const Heading = `h${depth}` as 'h1';
        return (
          <Fragment key={address}>
            <Heading id={address} tabIndex={-1}>
              {heading}
            </Heading>
            <ManualText tokens={tokens} page={page.name} />
          </Fragment>
        );
      })}
    </>
  );
}

function PageList({ current }: { current?: string }): JSX.Element {
  return (
    <nav aria-label="Pages">
      {CONTENTS.sections.slice(1).map(({ address, heading, tokens }) => (
        <Fragment key={address}>
          <p class="quiet small">{heading}</p>
          <ManualText tokens={tokens} page={CONTENTS_PAGE} current={current} />
        </Fragment>
      ))}
    </nav>
  );
}

export function Help(): JSX.Element {
  // A new object for each visit, so that a link to the place that is open already also goes there.
  const visit = useSignal({ address: addressNow() });
  const query = useSignal('');
  const main = useRef<HTMLElement>(null);
  const page = MANUAL.get(visit.value.address.split('/')[0] ?? '') ?? CONTENTS;
  const isSearching = query.value.trim() !== '';

  function arrive(): void {
    query.value = '';
    visit.value = { address: addressNow() };
  }

  useEffect(() => {
    const onClick = ({ target }: Event): void => {
      if ((target as Element).closest('a')?.href === location.href) arrive();
    };
    const stop = new AbortController();
    addEventListener('hashchange', arrive, { signal: stop.signal });
    addEventListener('click', onClick, { signal: stop.signal });
    return () => stop.abort();
  }, []);

  useEffect(() => {
    document.title = `${page.title} · ARGUS help`;
    const heading = document.getElementById(visit.value.address) ?? document.getElementById(page.name);
    heading?.focus({ preventScroll: true });
    // A picture above the heading moves it when it arrives.
    const pictures = [...(main.current?.querySelectorAll('img') ?? [])].map((picture) => picture.decode());
    void Promise.allSettled(pictures).then(() => heading?.scrollIntoView());
  }, [visit.value]);

  function searchFor(text: string): void {
    query.value = text;
    scrollTo(0, 0);
  }

  return (
    <div class="help">
      <header class="help-side">
        <div class="row">
          <img src="/icon/icon.svg" alt="" width={22} height={22} />
          <strong class="grow">Help</strong>
          <a class="help-contents" href={`#${CONTENTS_PAGE}`}>
            All pages
          </a>
          <a href="/workspace.html">Workspace</a>
        </div>
        <input
          type="search"
          aria-label="Search the help"
          placeholder="Search the help"
          value={query}
          onInput={({ currentTarget }) => searchFor(currentTarget.value)}
          onKeyDown={({ key }) => key === 'Enter' && isSearching && main.current?.querySelector('a')?.click()}
        />
        <PageList current={isSearching ? undefined : page.name} />
      </header>
      <main ref={main}>{isSearching ? <HelpResults query={query.value} /> : <Article page={page} />}</main>
    </div>
  );
}
