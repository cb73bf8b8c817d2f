import type { JSX } from 'preact';
import type { Grounding } from '@/lib/model/critique/critique';

/** Google's own markup, unmodified. It runs no script and loads nothing, and its links open in a tab. */
const FRAME_HEAD = `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:"><base target="_blank"><body style="margin:0">`;

export function WebSources({ groundings }: { groundings: Grounding[] }): JSX.Element {
  if (groundings.length === 0)
    return <p class="quiet small">Nothing was checked on the web: these are the model’s own judgement.</p>;
  const sources = new Map(groundings.flatMap((each) => each.sources).map(({ url, title }) => [url, title]));
  return (
    <section class="web-sources stack" aria-label="Web sources">
      <h3>Web sources</h3>
      <ul class="plain-list row wrap small">
        {[...sources].map(([url, title]) => (
          <li key={url}>
            <a href={url} target="_blank" rel="noreferrer">
              {title}
            </a>
          </li>
        ))}
      </ul>
      {[...new Set(groundings.flatMap(({ suggestions }) => suggestions ?? []))].map((html) => (
        <iframe
          key={html}
          title="Google Search suggestions"
          sandbox="allow-popups allow-popups-to-escape-sandbox"
          srcdoc={FRAME_HEAD + html}
        />
      ))}
    </section>
  );
}
