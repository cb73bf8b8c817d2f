import { followWeight, type SideTaken } from '@/lib/argument/store/claims';
import { filedUnder } from '@/lib/model/filing';
import type { Weight } from '@/lib/model/weight';
import type { Command } from '@/lib/store/commit';
import { counted } from '@/lib/text/excerpt';
import { Refusal } from '@/lib/text/refusal';

export function setWeight(ids: string[], weight: Weight): Command<SideTaken[]> {
  return {
    label: 'Change weight',
    async run(changes) {
      const earlier = (await changes.tables.captures.bulkGet(ids)).filter((capture) => capture !== undefined);
      await changes.update('captures', ids, { weight });
      return followWeight(changes, new Map(earlier.map((capture) => [capture.id, capture.weight])), weight);
    },
  };
}

export function setFlag(ids: string[], flagged: boolean): Command {
  return { label: flagged ? 'Flag' : 'Remove flag', run: (changes) => changes.update('captures', ids, { flagged }) };
}

export function deleteCaptures(ids: string[]): Command {
  return { label: `Delete ${counted(ids.length, 'capture')}`, run: (changes) => changes.remove('captures', ids) };
}

/** Files captures under another subtopic of their own session. */
export function moveCaptures(ids: string[], subtopicId: string): Command {
  return {
    label: `Move ${counted(ids.length, 'capture')}`,
    async run(changes) {
      const subtopic = await changes.require('subtopics', subtopicId);
      const captures = await changes.tables.captures.bulkGet(ids);
      if (captures.some((capture) => capture && capture.sessionId !== subtopic.sessionId)) {
        throw new Refusal('A capture moves within its own session. Copy it to reach another.');
      }
      await changes.update('captures', ids, filedUnder({ subtopic }));
    },
  };
}
