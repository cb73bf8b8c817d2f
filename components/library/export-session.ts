import { FORMATS } from '@/lib/formats/formats';
import type { Session } from '@/lib/model/filing';
import { now } from '@/lib/model/time';
import { readSessionContents } from '@/lib/store/queries/session-contents';
import { download } from '../ui/download';

export async function exportSession({ id, name }: Session): Promise<void> {
  const { write, extension, mimeType } = FORMATS.json;
  const text = write(await readSessionContents(id), { exportedAt: now() });
  download(name, extension, new Blob([text], { type: mimeType }));
}
