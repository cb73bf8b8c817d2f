import { tell } from '@/components/ui/Snackbar';
import { discard, hold } from '@/lib/capture/store/current-captures';
import type { CurrentCapture } from '@/lib/model/current-capture';

export async function discardCurrent(current: CurrentCapture): Promise<void> {
  await discard([current.id]);
  tell({ text: 'Discarded', action: { label: 'Undo', run: () => hold(current) } });
}
