import type { EXTENSION_CALLS } from '@/lib/protocol/host-calls';
import type { RpcLink } from '@/lib/protocol/link';
import { toConnectionJson } from '@/lib/protocol/session/session-json';
import { BOARD_EVENTS, NAV_ACTIONS, parseClientEvent } from '@/lib/protocol/socket-events';
import { Refusal } from '@/lib/text/refusal';
import type { Mirror } from '../mirror/mirror';
import type { Client } from './client';
import { newPairingToken } from './paired-boards';
import { hydrateEvent } from './session-events';
import type { Subscribers } from './subscribers';

export interface Answerers {
  extension: RpcLink<typeof EXTENSION_CALLS>;
  mirror: Mirror;
  subscribers: Subscribers;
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
  // A HYDRATE or STATE reads the whole session, which from a cold log would hold up every other client's pushes.
  if (message.event === 'SUBSCRIBE_PROMPTBOARD' || message.event === 'GET_STATE')
    await (await mirror.reach()).preload();
  const session = await mirror.reach();

  switch (message.event) {
    case 'SUBSCRIBE_PROMPTBOARD':
      client.features = message.features ?? [];
      if (client.isApproved && !client.hasToken && client.features.includes('pairing')) {
        client.send({ event: 'PAIRED', data: { token: newPairingToken() } });
        client.hasToken = true;
      }
      return client.send(hydrateEvent(session));
    case 'UNSUBSCRIBE_PROMPTBOARD':
      client.features = undefined;
      client.followsState = false;
      return;
    case 'GET_STATE':
      client.followsState = true;
      return subscribers.sendState([client], session);
    case 'CAPTURE': {
      const { id, revision } = await extension.call('capture', message.data);
      await mirror.reach(revision);
      return client.send({ event: 'CAPTURE_ACK', data: { id } });
    }
    case 'ADD_CONNECTION': {
      const known = session.rows('connections', message.data.from_id);
      const { id, revision } = await extension.call('addConnection', message.data);
      const connection = (await mirror.reach(revision)).row('connections', id);
      // A repeat changes no row, so the mirror has pushed nothing for it.
      if (connection && known.includes(connection)) {
        subscribers.push({ event: 'CONNECTION_PUSH', data: toConnectionJson(connection) });
      }
      return;
    }
    case 'NAV': {
      const press = { action: NAV_ACTIONS[message.action], trigger: 'socket', pressedAt: Date.now() } as const;
      const { revision } = await extension.call('press', press);
      return subscribers.sendState([client], await mirror.reach(revision));
    }
    case 'UNDO_LAST': {
      const { revision } = await extension.call('undoLast', undefined);
      return subscribers.sendState([client], await mirror.reach(revision));
    }
  }
}
