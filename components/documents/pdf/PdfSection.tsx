import { useSignal } from '@preact/signals';
import { Trash2 } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { useQuery } from '@/components/library/use-query';
import { useStored } from '@/components/library/use-stored';
import { Button, IconButton } from '@/components/ui/Button';
import { Dialog, openDialog } from '@/components/ui/Dialog';
import { Section, Setting } from '@/components/ui/Section';
import { isReaderOn, keepsPdfs, readerUrl, switchReader } from '@/lib/documents/pdf/browser/pdf-reader';
import type { KeptPdf } from '@/lib/store/database';
import { deleteKeptPdfs, listKeptPdfs } from '@/lib/store/kept-pdfs';
import { counted } from '@/lib/text/excerpt';

function sizeOf(pdfs: KeptPdf[]): string {
  const kilobytes = Math.ceil(pdfs.reduce((sum, { content }) => sum + content.size, 0) / 1000);
  const [value, unit] =
    kilobytes < 1000 ? [kilobytes, 'kB'] : kilobytes < 1e6 ? [kilobytes / 1000, 'MB'] : [kilobytes / 1e6, 'GB'];
  return `${value.toLocaleString(undefined, { maximumFractionDigits: 1 })} ${unit}`;
}

/** A copy may be the last there is, and Undo cannot bring it back. */
function askToDelete(pdfs: KeptPdf[]): void {
  openDialog(
    <Dialog
      title={`Delete ${counted(pdfs.length, 'kept PDF')}?`}
      submitLabel="Delete"
      danger
      onSubmit={() => deleteKeptPdfs(pdfs.map(({ fingerprint }) => fingerprint))}
    >
      <p>
        This frees {sizeOf(pdfs)} and cannot be undone. Your quotes stay, but a PDF whose link has died will no longer
        open.
      </p>
    </Dialog>,
  );
}

function KeptList({ pdfs }: { pdfs: KeptPdf[] }): JSX.Element {
  if (pdfs.length === 0) return <p class="quiet">No PDF is kept yet.</p>;
  return (
    <details>
      <summary>
        {counted(pdfs.length, 'kept PDF')}, using {sizeOf(pdfs)}
      </summary>
      <ul class="plain-list">
        {pdfs.map((pdf) => (
          <li key={pdf.fingerprint} class="row">
            <a
              class="grow truncate"
              dir="auto"
              href={readerUrl({ kept: pdf.fingerprint })}
              target="_blank"
              rel="noreferrer"
            >
              {pdf.title}
            </a>
            <span class="quiet small">{sizeOf([pdf])}</span>
            <IconButton icon={Trash2} label={`Delete the copy of ${pdf.title}`} onClick={() => askToDelete([pdf])} />
          </li>
        ))}
      </ul>
    </details>
  );
}

export function PdfSection(): JSX.Element {
  const readerIsOn = useSignal<boolean | undefined>(false);
  useEffect(() => void isReaderOn().then((isOn) => (readerIsOn.value = isOn)), []);
  const keeps = useStored(keepsPdfs);
  const pdfs = useQuery(listKeptPdfs, []) ?? [];
  const canHandOver = readerIsOn.value !== undefined;
  return (
    <Section title="PDFs">
      <Setting
        title="Open PDFs in the ARGUS reader"
        about={
          canHandOver
            ? 'In the browser’s own viewer, you can still capture by right-click.'
            : 'This browser cannot hand PDFs over. Right-click a PDF or its link, and choose Open in ARGUS reader.'
        }
      >
        <input
          type="checkbox"
          disabled={!canHandOver}
          checked={readerIsOn.value === true}
          onChange={({ currentTarget: { checked } }) => {
            readerIsOn.value = checked;
            return switchReader(checked);
          }}
        />
      </Setting>
      <Setting
        title="Keep a copy of each PDF I capture from"
        about="It opens when the link has died or you are offline, and stays in this browser."
      >
        <input type="checkbox" checked={keeps} onChange={({ currentTarget }) => keepsPdfs.set(currentTarget.checked)} />
      </Setting>
      <KeptList pdfs={pdfs} />
      <div class="row wrap">
        <Button onClick={() => open(readerUrl())}>Open a PDF…</Button>
        {pdfs.length > 0 && (
          <Button look="danger" onClick={() => askToDelete(pdfs)}>
            Delete all kept PDFs…
          </Button>
        )}
      </div>
    </Section>
  );
}
