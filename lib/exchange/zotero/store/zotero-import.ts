import type { DocumentFile } from '@/lib/documents/files/document-file';
import type { FileContents } from '../../read/file-contents';
import { refuseIfTooMany } from '../../read/limits';
import type { PdfReading } from '../annotations';
import { ZoteroClient } from '../client';
import { fetchItems, type LibraryItems } from '../items';
import type { ZoteroChoice } from '../libraries';
import { pdfsOf, readLibraries, storageFolderOf } from '../read-libraries';
import { type WantedPdf, wantedPdfs } from './wanted-pdfs';

export interface MissingPdfs {
  wanted: WantedPdf[];
  /** Where Zotero keeps its files. */
  folder?: string;
}

const WITHOUT_ANNOTATIONS = 'Zotero 7 hands over no annotations. Update it, and connect again to add them.';

/** What was fetched from Zotero, and what has since been read of its PDFs. */
export class ZoteroImport {
  private readonly readings = new Map<string, PdfReading & Pick<DocumentFile, 'metadata'>>();
  private made?: Required<Pick<FileContents, 'imported'>> & FileContents;

  private constructor(
    private readonly libraries: LibraryItems[],
    private readonly fetchedAt: string,
    private readonly lacksAnnotations: boolean,
  ) {}

  /** Each import reads all that is chosen. Zotero's versions say what has changed there, but not what was undone here. */
  static async fetch(
    { port, libraries }: ZoteroChoice,
    fetchedAt: string,
    onProgress: (done: number) => unknown,
  ): Promise<ZoteroImport> {
    const client = await ZoteroClient.connect(port);
    const fetched: LibraryItems[] = [];
    for (const library of libraries) {
      fetched.push(await fetchItems(client, library, (done) => onProgress((fetched.length + done) / libraries.length)));
      refuseIfTooMany(fetched.reduce((sum, { works, annotations }) => sum + works.length + annotations.length, 0));
    }
    const hasNone = fetched.every(({ annotations }) => annotations.length === 0);
    return new ZoteroImport(fetched, fetchedAt, hasNone && !client.listsAnnotations);
  }

  async pdfs(): Promise<MissingPdfs> {
    const wanted = await wantedPdfs(this.libraries.flatMap(pdfsOf), this.contents().imported);
    return { wanted, folder: storageFolderOf(this.libraries) };
  }

  addReading(path: string, metadata: DocumentFile['metadata'], quotes: PdfReading['quotes']): void {
    this.readings.set(path, { metadata, fingerprint: metadata.fingerprint, quotes });
    this.made = undefined;
  }

  contents(): NonNullable<typeof this.made> {
    this.made ??= {
      imported: readLibraries(this.libraries, this.readings, this.fetchedAt),
      ...(this.lacksAnnotations && { remark: WITHOUT_ANNOTATIONS }),
    };
    return this.made;
  }
}
