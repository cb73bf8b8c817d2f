import { openDialog } from '@/components/ui/Dialog';
import { getCapture } from '@/lib/store/queries/captures';
import { loadFeatureCommands } from '../features';

/** Ticked cards come before the one that has the focus. */
function focusedCaptureId(): string | undefined {
  const card = document.activeElement?.closest<HTMLElement>('[data-capture-id]');
  return document.querySelector('.selection-bar') ? undefined : card?.dataset.captureId;
}

export async function openPalette(): Promise<void> {
  const id = focusedCaptureId();
  const [{ Palette }, features, focused] = await Promise.all([
    import('./Palette'),
    loadFeatureCommands(),
    id ? getCapture(id) : undefined,
  ]);
  openDialog(<Palette focused={focused} features={features} />);
}

export async function openShortcuts(): Promise<void> {
  const { Shortcuts } = await import('./Shortcuts');
  openDialog(<Shortcuts />);
}
