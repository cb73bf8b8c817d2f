import { effectiveConfig } from '@/lib/browser/settings';
import { relationFromWord } from '@/lib/model/connection';
import { newCaptureId } from '@/lib/model/ids';
import { now } from '@/lib/model/time';
import type { EXTENSION_CALLS } from '@/lib/protocol/host-calls';
import type { Handlers } from '@/lib/protocol/link';
import { currentRevision } from '@/lib/store/change-feed';
import { connect } from '@/lib/store/commands/connections';
import { addSocketCapture } from '@/lib/store/commands/socket-capture';
import { commit } from '@/lib/store/commit';
import { undoLast } from './actions/review';
import { pressPad } from './pad';
import { enqueue } from './queue';

/** The host never edits research. What its keys, command line and socket ask for is done here. */
export const HOST_REQUESTS: Omit<Handlers<typeof EXTENSION_CALLS>, 'status'> = {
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

  undoLast: () =>
    enqueue(async () => {
      await undoLast();
      return { revision: await currentRevision() };
    }),
};
