import type { PanelIntent } from '@/lib/protocol/notice';
import { storedValue } from './stored-value';

/** Left here by whoever opens the panel, and taken by the panel once it is there. */
export const panelIntent = storedValue<PanelIntent | null>('session', 'panelIntent', null);
