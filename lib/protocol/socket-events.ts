import { z } from 'zod';
import { describeProblem, FIRST_FAULT } from '@/lib/model/fields';
import { excessOfJson, MESSAGE_LIMITS } from '@/lib/text/json-limits';
import { Refusal } from '@/lib/text/refusal';
import type { PadAction } from './pad';
import type { CaptureJson } from './session/capture-json';
import type { ClaimJson } from './session/claims-json';
import type { ConnectionJson, SessionJson, SourceJson, ThemeJson } from './session/session-json';
import { socketCaptureSchema, socketConnectionSchema } from './socket-writes';

export const NAV_ACTIONS = {
  PREV_THEME: 'prev_theme',
  NEXT_THEME: 'next_theme',
  CYCLE_SUBTOPIC: 'cycle_subtopic',
} as const satisfies Record<string, PadAction>;

const bare = <Name extends string>(name: Name) => z.object({ event: z.literal(name) });

const clientEventSchema = z.discriminatedUnion('event', [
  // A feature that this host does not know is no fault: the client may be the newer one.
  bare('SUBSCRIBE_PROMPTBOARD').extend({ features: z.array(z.string()).nullish() }),
  bare('UNSUBSCRIBE_PROMPTBOARD'),
  bare('ADD_CONNECTION').extend({ data: socketConnectionSchema }),
  bare('GET_STATE'),
  bare('CAPTURE').extend({ data: socketCaptureSchema }),
  bare('NAV').extend({ action: z.enum(Object.keys(NAV_ACTIONS) as (keyof typeof NAV_ACTIONS)[]) }),
  bare('UNDO_LAST'),
]);
export type ClientEvent = z.infer<typeof clientEventSchema>;

/** All that a caller with `board` access may send. */
export const BOARD_EVENTS: ClientEvent['event'][] = [
  'SUBSCRIBE_PROMPTBOARD',
  'UNSUBSCRIBE_PROMPTBOARD',
  'ADD_CONNECTION',
];

export type HostEvent =
  | { event: 'HYDRATE'; data: SessionJson }
  | { event: 'STATE'; data: { theme: string; subtopic: string; captures: CaptureJson[] } }
  | { event: 'CAPTURE_ACK' | 'CAPTURE_DELETED' | 'CONNECTION_DELETED' | 'CLAIM_DELETED'; data: { id: string } }
  | { event: 'CAPTURE_PUSH'; data: CaptureJson }
  | { event: 'CONNECTION_PUSH'; data: ConnectionJson }
  | { event: 'CLAIM_PUSH'; data: ClaimJson }
  | { event: 'SOURCE_PUSH'; data: SourceJson }
  | { event: 'THEME_PUSH'; data: ThemeJson[] }
  | { event: 'PAIRED'; data: { token: string } }
  | { event: 'ERROR'; message: string };

/** The feature that a subscriber must list to be sent each of these. The event's own name does as well. */
export const FEATURE_OF_EVENT: { [Name in HostEvent['event']]?: string } = {
  CONNECTION_DELETED: 'removed_connections',
  CLAIM_PUSH: 'claims',
  CLAIM_DELETED: 'claims',
  SOURCE_PUSH: 'sources',
};

export function parseClientEvent(text: string): ClientEvent {
  const excess = excessOfJson(text, MESSAGE_LIMITS);
  if (excess) throw new Refusal(`The message is refused. ${excess}`);
  let message: unknown;
  try {
    message = JSON.parse(text);
  } catch {
    throw new Refusal('A message must be one JSON object, such as {"event":"GET_STATE"}');
  }
  const { data, error } = clientEventSchema.safeParse(message, FIRST_FAULT);
  if (error) throw new Refusal(describeProblem(error));
  return data;
}
