import { Trash2 } from 'lucide-preact';
import type { JSX } from 'preact';
import { perform } from '@/components/library/perform';
import { useQuery } from '@/components/library/use-query';
import { useStored } from '@/components/library/use-stored';
import { Button, IconButton } from '@/components/ui/Button';
import { Section, Setting } from '@/components/ui/Section';
import {
  deleteCopies,
  type KeptOverview,
  type KeptRows,
  overviewOfCopies,
} from '@/lib/documents/files/store/kept-copies';
import { keepsPages, sitesNotCopied, switchCopies } from '@/lib/documents/web/browser/copy-switches';
import { counted, inBytes } from '@/lib/text/excerpt';
import './copies-section.css';

const countOf = ({ ids }: KeptRows): string => counted(ids.length, 'copy', 'copies');

function deleteKept(rows: KeptRows): Promise<void> {
  return perform(deleteCopies(rows.ids), `Deleted ${countOf(rows)}. Emptying the trash frees ${inBytes(rows.bytes)}.`);
}

function Sizes({ kept: { pages, pdfs, texts, unread } }: { kept: KeptOverview }): JSX.Element {
  const kinds = { 'Copies of pages': pages, PDFs: pdfs, 'Their texts': texts };
  return (
    <>
      <dl class="kept-sizes">
        {Object.entries(kinds).map(([name, { ids, bytes }]) => (
          <div key={name}>
            <dt class="quiet small">{name}</dt>
            <dd>
              {ids.length.toLocaleString('en')}
              {bytes > 0 && <span class="quiet"> · {inBytes(bytes)}</span>}
            </dd>
          </div>
        ))}
      </dl>
      {unread > 0 && (
        <p class="quiet small">
          The text of {counted(unread, 'copy', 'copies')} is still to be read, in the background.
        </p>
      )}
    </>
  );
}

function Sites({ sites, notCopied }: { sites: KeptOverview['sites']; notCopied: string[] }): JSX.Element {
  return (
    <details>
      <summary>Copies from {counted(sites.length, 'site')}</summary>
      <ul class="plain-list kept-sites">
        {sites.map(({ site, ...rows }) => (
          <li key={site} class="row wrap">
            <span class="grow truncate">{site}</span>
            <span class="row">
              <span class="quiet small">
                {countOf(rows)}, {inBytes(rows.bytes)}
              </span>
              <Button
                look="ghost"
                aria-label={`Keep no more copies of ${site}`}
                disabled={notCopied.includes(site)}
                onClick={() => switchCopies(site, 'off')}
              >
                Keep no more
              </Button>
              <IconButton icon={Trash2} label={`Delete the copies of ${site}`} onClick={() => deleteKept(rows)} />
            </span>
          </li>
        ))}
      </ul>
    </details>
  );
}

export function CopiesSection(): JSX.Element {
  const keeps = useStored(keepsPages);
  const notCopied = useStored(sitesNotCopied) ?? [];
  const kept = useQuery(overviewOfCopies, []);
  return (
    <Section
      title="Copies"
      about="A copy opens when its page has changed or gone, and its text is searched and checks your quotations. It is a part of your library, in backups and sync too."
    >
      <Setting
        title="Keep a copy of each page I capture from"
        about="The article as you saw it, with nothing that you typed. Chats and private windows get none."
      >
        <input
          type="checkbox"
          checked={keeps}
          onChange={({ currentTarget }) => keepsPages.set(currentTarget.checked)}
        />
      </Setting>
      {notCopied.map((site) => (
        <div key={site} class="row">
          <span class="grow truncate">Off for {site}</span>
          <Button aria-label={`Keep copies of ${site}`} onClick={() => switchCopies(site, 'on')}>
            Switch on
          </Button>
        </div>
      ))}
      {kept && <Sizes kept={kept} />}
      {kept && kept.sites.length > 0 && (
        <>
          <Sites sites={kept.sites} notCopied={notCopied} />
          <div class="row">
            <Button look="danger" onClick={() => deleteKept(kept.pages)}>
              Delete all copies of pages
            </Button>
          </div>
        </>
      )}
    </Section>
  );
}
