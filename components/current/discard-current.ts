import type { CurrentCapture } from '@/lib/model/current-capture';
import { discard, hold } from '@/lib/store/current-captures';
import { tell } from '../ui/Snackbar';

export async function discardCurrent(current: CurrentCapture): Promise<void> {
  await discard([current.id]);
  tell({ text: 'Discarded', action: { label: 'Undo', run: () => hold(current) } });
}
