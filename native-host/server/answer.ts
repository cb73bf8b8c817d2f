import type { EXTENSION_CALLS } from '@/lib/protocol/host-calls';
import type { RpcLink } from '@/lib/protocol/link';
import { toConnectionJson } from '@/lib/protocol/session/session-json';
import { BOARD_EVENTS, NAV_ACTIONS, parseClientEvent } from '@/lib/protocol/socket-events';
import { Refusal } from '@/lib/text/refusal';
import type { Mirror } from '../mirror/mirror';
import { type Client, encodeEvent } from './client';
import { newPairingToken } from './paired-boards';
import { hydrateEvent, hydrateFromFile } from './session-events';
import type { Subscribers } from './subscribers';

export interface Answerers {
  extension: RpcLink<typeof EXTENSION_CALLS>;
  mirror: Mirror;
  subscribers: Subscribers;
}

async function subscribe(mirror: Mirror, client: Client, features: string[]): Promise<void> {
  // In the same turn as its HYDRATE, so that no push comes before that and none is missed.
  function begin(hydrate: Buffer[] | undefined): boolean {
    if (!hydrate) return false;
    client.outbox.send(...hydrate);
    client.features = features;
    return true;
  }
  if (await mirror.read((session) => begin(hydrateFromFile(session)))) return;
  await mirror.preload();
  await mirror.read((session) => begin([encodeEvent(hydrateEvent(session))]));
}

/** The host edits no research: a write goes to the extension, and is answered once the mirror shows it. */
export async function answer(
  { extension, mirror, subscribers }: Answerers,
  client: Client,
  text: string,
): Promise<void> {
  const message = parseClientEvent(text);
  if (client.access !== 'everything' && !BOARD_EVENTS.includes(message.event)) {
    throw new Refusal(`A web page can subscribe and add connections, but cannot send ${message.event}`);
  }
  await mirror.reach();
  const sendState = (revision?: number): Promise<void> =>
    mirror.read((session) => subscribers.sendState([client], session), revision);

  switch (message.event) {
    case 'SUBSCRIBE_PROMPTBOARD':
      if (client.isApproved && !client.hasToken && message.features?.includes('pairing')) {
        client.send({ event: 'PAIRED', data: { token: newPairingToken() } });
        client.hasToken = true;
      }
      return subscribe(mirror, client, message.features ?? []);
    case 'UNSUBSCRIBE_PROMPTBOARD':
      client.features = undefined;
      client.followsState = false;
      return;
    case 'GET_STATE':
      await mirror.preload();
      client.followsState = true;
      return sendState();
    case 'CAPTURE': {
      const { id, revision } = await extension.call('capture', message.data);
      await mirror.reach(revision);
      return client.send({ event: 'CAPTURE_ACK', data: { id } });
    }
    case 'ADD_CONNECTION': {
      const known = await mirror.read((session) => session.rows('connections', message.data.from_id));
      const { id, revision } = await extension.call('addConnection', message.data);
      const connection = await mirror.read((session) => session.row('connections', id), revision);
      // A repeat changes no row, so the mirror has pushed nothing for it.
      if (connection && known.includes(connection)) {
        subscribers.push({ event: 'CONNECTION_PUSH', data: toConnectionJson(connection) });
      }
      return;
    }
    case 'NAV': {
      const press = { action: NAV_ACTIONS[message.action], trigger: 'socket', pressedAt: Date.now() } as const;
      const { revision } = await extension.call('press', press);
      return sendState(revision);
    }
    case 'UNDO_LAST': {
      const { revision } = await extension.call('undoLast', undefined);
      return sendState(revision);
    }
  }
}
