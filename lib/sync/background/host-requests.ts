import { connect } from '@/lib/argument/store/connections';
import { addProposal } from '@/lib/assistants/store/proposals';
import { effectiveConfig } from '@/lib/browser/settings';
import { pressPad } from '@/lib/capture/background/pad';
import { enqueue } from '@/lib/capture/background/queue';
import { undoLast } from '@/lib/capture/background/review';
import { describeBreaches } from '@/lib/model/breaches';
import { relationFromWord } from '@/lib/model/connection';
import { newCaptureId } from '@/lib/model/ids';
import { now } from '@/lib/model/time';
import type { EXTENSION_CALLS } from '@/lib/protocol/host-calls';
import type { Handlers } from '@/lib/protocol/link';
import { markKeysExported } from '@/lib/sources/store/edit-sources';
import { commitInBatches, inBatches } from '@/lib/store/batches';
import { currentRevision } from '@/lib/store/change-feed';
import { checkLibrary, repairLibrary } from '@/lib/store/check-library';
import { commit } from '@/lib/store/commit';
import { finishUpgrade } from '@/lib/store/upgrade';
import { addSocketCapture } from '../store/socket-capture';

/** The host never edits research. What its keys, command line and socket ask for is done here. */
export const HOST_REQUESTS: Omit<Handlers<typeof EXTENSION_CALLS>, 'status' | 'reopen' | 'syncFolderChanged'> = {
  async press(press) {
    const { title, detail, failed } = await pressPad(press);
    return { ok: !failed, message: detail ? `${title}: ${detail}` : title, revision: await currentRevision() };
  },

  capture: (data) =>
    enqueue(async () => {
      const arrivedAt = now();
      const whole = { ...data, id: data.id ?? newCaptureId(arrivedAt), timestamp: data.timestamp ?? arrivedAt };
      const { result: id, revision } = await commit(addSocketCapture(whole, await effectiveConfig.get()));
      return { id, revision };
    }),

  addConnection: ({ from_id: fromId, to_id: toId, relationship, label }) =>
    enqueue(async () => {
      const { result, revision } = await commit(
        connect({ fromId, toId, ...relationFromWord(relationship, label ?? '') }),
      );
      return { id: result.id, revision };
    }),

  propose: addProposal,

  async checkLibrary({ repair }) {
    await finishUpgrade();
    const { found, left } = repair
      ? await repairLibrary()
      : await checkLibrary().then((found) => ({ found, left: found }));
    return { found: describeBreaches(found), left: describeBreaches(left) };
  },

  keysExported: async (keys) => void (await commitInBatches(inBatches(keys, markKeysExported))),

  undoLast: () =>
    enqueue(async () => {
      await undoLast();
      return { revision: await currentRevision() };
    }),
};
