import { listKeptPdfs } from '@/lib/documents/pdf/store/kept-pdfs';
import { groupBy } from '@/lib/model/group-by';
import { everyRow } from '@/lib/store/queries/every-row';
import type { Imported } from '../../read/imported';
import { FreeIds } from '../../store/free-ids';
import { awaitsPlace, KnownCaptures } from '../../store/plan-repeat';
import type { ZoteroPdf } from '../read-libraries';

/** `keptHash` names ARGUS's own copy, which spares the user the choice of a folder. */
export type WantedPdf = ZoteroPdf & { keptHash?: string };

/** Those of which ARGUS keeps no copy, or whose highlights it has not all read. `unread` is the import without its PDFs. */
export async function wantedPdfs(pdfs: ZoteroPdf[], unread: Imported): Promise<WantedPdf[]> {
  const copies = (await listKeptPdfs()).filter(({ isHere }) => isHere);
  if (copies.length === 0) return pdfs;
  const [byName, bySource] = [groupBy(copies, ({ name }) => name), groupBy(copies, ({ sourceId }) => sourceId)];
  const sourceIds = new Map((await everyRow('sources')).flatMap(({ id, keys }) => keys.map((key) => [key, id])));
  const incoming = new Map(unread.contents.captures.map((capture) => [capture.id, capture]));
  const captureIds = pdfs.flatMap(({ highlights }) => highlights.map(({ captureId }) => captureId));
  const known = await KnownCaptures.open(captureIds, await FreeIds.open());

  return pdfs.flatMap((pdf): WantedPdf[] => {
    const sourceId = sourceIds.get(`entry:${pdf.entryId}`);
    const ofSource = (sourceId && bySource.get(sourceId)) || [];
    // A PDF that was first read in the browser is kept under the name that it had there.
    const kept = pdf.entryId
      ? ofSource.find((copy) => (pdf.size ? copy.size === pdf.size : copy.name === pdf.name))
      : byName.get(pdf.name)?.find((copy) => copy.size === pdf.size);
    const isSettled = ({ captureId: id }: ZoteroPdf['highlights'][number]): boolean => {
      const held = known.find({ ...incoming.get(id), id, sourceId });
      return known.trashedIds.has(id) || (!!held && !awaitsPlace(held));
    };
    // A PDF that belongs to no item is read each time, since nothing else says which work its comments are on.
    const isHere = kept || (!pdf.size && ofSource.length > 0 && pdf.highlights.length > 0);
    const isDone = isHere && (pdf.entryId ? pdf.highlights.every(isSettled) : pdf.highlights.length === 0);
    return isDone ? [] : [{ ...pdf, keptHash: kept?.hash }];
  });
}
