import { FolderOpen } from 'lucide-preact';
import type { JSX } from 'preact';
import { Button } from '@/components/ui/Button';
import { pickFiles, withPaths } from '@/components/ui/pick-files';
import type { ImportJob } from '@/lib/exchange/jobs/import-job';
import { counted } from '@/lib/text/excerpt';
import { LineList } from './ImportRowView';

const LINES_SHOWN = 200;

/** A browser does not let ARGUS open Zotero's files by itself, so the user points to their folder. */
export function ZoteroPdfs({ job }: { job: ImportJob }): JSX.Element | null {
  const { wanted = [], folder, hasLooked } = job.zoteroPdfs.value ?? {};
  if (wanted.length === 0) return null;
  const highlights = wanted.reduce((sum, pdf) => sum + pdf.highlights.length, 0);

  async function pick(): Promise<void> {
    const files = await pickFiles({ webkitdirectory: true });
    if (files.length > 0) await job.addZoteroFiles(withPaths(files));
  }

  return (
    <section class="field zotero-pdfs" aria-label="PDFs">
      {hasLooked ? (
        <>
          <LineList
            title="Not in that folder"
            lines={wanted.slice(0, LINES_SHOWN).map(({ writtenPath }) => writtenPath)}
            count={wanted.length}
          />
          <p class="quiet small">Such a file is linked from elsewhere, or Zotero has not downloaded it yet.</p>
        </>
      ) : (
        <>
          <h3>Add {counted(wanted.length, 'PDF')}</h3>
          <p class="small">
            Choose Zotero’s folder <code>{folder ?? 'storage'}</code>. The browser may call that an upload, but nothing
            leaves this computer.
          </p>
        </>
      )}
      {highlights > 0 && (
        <p class="quiet small">
          Without the PDF, {counted(highlights, 'highlight keeps', 'highlights keep')} Zotero’s wording, unchecked.
        </p>
      )}
      <Button icon={FolderOpen} onClick={pick}>
        Choose {hasLooked ? 'another' : 'the'} folder…
      </Button>
    </section>
  );
}
