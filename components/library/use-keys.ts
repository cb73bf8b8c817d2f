import { effectiveConfig } from '@/lib/browser/settings';
import { browserShortcuts } from '@/lib/browser/shortcuts';
import type { PadAction } from '@/lib/protocol/pad';
import { useQuery } from './use-query';
import { useStored } from './use-stored';

/** The one key to name for an action: the browser's, which needs no pad, or else the pad's. */
export function useKeys(): (action: PadAction) => string {
  const keybinds = useStored(effectiveConfig)?.keybinds;
  const shortcuts = useQuery(browserShortcuts, []);
  return (action) => (shortcuts && (shortcuts[action] || keybinds?.[action])) ?? '';
}
