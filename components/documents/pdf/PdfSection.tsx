import { useSignal } from '@preact/signals';
import { Trash2 } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { perform } from '@/components/library/perform';
import { useQuery } from '@/components/library/use-query';
import { useStored } from '@/components/library/use-stored';
import { Button, IconButton } from '@/components/ui/Button';
import { Section, Setting } from '@/components/ui/Section';
import { deleteCopies } from '@/lib/documents/files/store/kept-copies';
import { isReaderOn, keepsPdfs, readerUrl, switchReader } from '@/lib/documents/pdf/browser/pdf-reader';
import { type KeptPdf, listKeptPdfs } from '@/lib/documents/pdf/store/kept-pdfs';
import { counted, inBytes } from '@/lib/text/excerpt';
import { openEmptyReader } from './open-reader';

const sizeOf = (pdfs: KeptPdf[]): string => inBytes(pdfs.reduce((sum, { size }) => sum + size, 0));

function deleteKept(pdfs: KeptPdf[]): Promise<void> {
  const done = `Deleted ${counted(pdfs.length, 'kept PDF')}. Emptying the trash frees ${sizeOf(pdfs)}.`;
  return perform(
    deleteCopies(
      pdfs.map(({ id }) => id),
      'kept PDF',
    ),
    done,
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
          <li key={pdf.id} class="row">
            <a class="grow truncate" dir="auto" href={readerUrl({ kept: pdf.hash })} target="_blank" rel="noreferrer">
              {pdf.title}
            </a>
            <span class="quiet small">{pdf.isHere ? sizeOf([pdf]) : 'Not arrived'}</span>
            <IconButton icon={Trash2} label={`Delete the copy of ${pdf.title}`} onClick={() => deleteKept([pdf])} />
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
        about="It opens when the link has died or you are offline. It is a part of your library, in backups and sync too."
      >
        <input type="checkbox" checked={keeps} onChange={({ currentTarget }) => keepsPdfs.set(currentTarget.checked)} />
      </Setting>
      <KeptList pdfs={pdfs} />
      <div class="row wrap">
        <Button onClick={openEmptyReader}>Open a PDF…</Button>
        {pdfs.length > 0 && (
          <Button look="danger" onClick={() => deleteKept(pdfs)}>
            Delete all kept PDFs
          </Button>
        )}
      </div>
    </Section>
  );
}
