import { useSignal } from '@preact/signals';
import { Download, Upload } from 'lucide-preact';
import type { JSX } from 'preact';
import { Boundary } from '@/components/ui/Boundary';
import { Button } from '@/components/ui/Button';
import { pickFiles } from '@/components/ui/pick-files';
import { Section } from '@/components/ui/Section';
import { AutomaticBackups } from './AutomaticBackups';
import { LibrarySummary } from './LibrarySummary';
import { restoreFromDisk, restoreFromFile } from './restoring';
import { saveBackup } from './save-backup';
import { useLibrariesOnDisk } from './use-libraries-on-disk';

export async function pickBackup(): Promise<void> {
  const [file] = await pickFiles();
  if (file) await restoreFromFile(file);
}

function OtherLibraries(): JSX.Element {
  const libraries = useLibrariesOnDisk();
  return (
    <>
      {libraries.length > 0 && <h3>Other libraries on this computer</h3>}
      {libraries.map((library) => (
        <div key={library.libraryId} class="row">
          <LibrarySummary library={library} />
          <Button onClick={() => restoreFromDisk(library)}>Restore</Button>
        </div>
      ))}
    </>
  );
}

export function BackupSection(): JSX.Element {
  const withPdfs = useSignal(true);
  return (
    <Section
      title="Backup and restore"
      about="One file holds every session, with your private notes, the copies of pages and the trash, and no API key. Restoring merges it with your library, and first shows what that would change."
    >
      <label class="row">
        <input type="checkbox" checked={withPdfs} onChange={() => (withPdfs.value = !withPdfs.value)} />
        Include the kept PDFs
      </label>
      <div class="row wrap">
        <Button icon={Download} onClick={() => saveBackup(withPdfs.value)}>
          Save a backup
        </Button>
        <Button icon={Upload} onClick={pickBackup}>
          Restore from a backup…
        </Button>
      </div>
      <AutomaticBackups />
      <Boundary name="The other libraries on this computer">
        <OtherLibraries />
      </Boundary>
    </Section>
  );
}
