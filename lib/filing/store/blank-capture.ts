import type { Capture } from '@/lib/model/capture';
import { filedUnder } from '@/lib/model/filing';
import { newCaptureId } from '@/lib/model/ids';
import { now } from '@/lib/model/time';
import type { Changes } from '@/lib/store/changes';
import { requireActiveFiling } from '@/lib/store/queries/filing';
import { subtopicsIn } from './places';

/** A new capture in the subtopic that is active in a theme, or else in its first. */
export async function blankCapture(
  changes: Changes,
  themeId: string,
): Promise<Omit<Capture, 'kind' | 'text' | 'modelWritten'>> {
  await changes.require('themes', themeId);
  const { position } = await requireActiveFiling(changes.tables);
  const subtopics = await subtopicsIn(changes, themeId);
  const active = subtopics.find(({ id }) => id === position.subtopicIdByTheme[themeId]) ?? subtopics[0];
  const subtopic = await changes.require('subtopics', active?.id ?? '');
  const createdAt = now();
  return {
    id: newCaptureId(createdAt),
    ...filedUnder({ subtopic }),
    createdAt,
    weight: 'neutral',
    flagged: false,
    url: '',
    title: '',
    pageKey: '',
    locator: { kind: 'none' },
  };
}
