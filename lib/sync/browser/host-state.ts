import { storedValue } from '@/lib/browser/stored-value';
import type { HostStatus } from '@/lib/protocol/host-calls';

export type HostState =
  | { state: 'connecting' }
  | { state: 'connected'; status: HostStatus; version: string }
  /** `cause` is the browser's own words, or ours where the host is of another version. */
  | { state: 'not-installed' | 'stopped' | 'other-version'; cause: string };

/** The worker writes this, and screens show it. */
export const hostState = storedValue<HostState>('session', 'hostState', { state: 'connecting' });
