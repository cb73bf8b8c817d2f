import { openDialog } from '@/components/ui/Dialog';
import { getCapture } from '@/lib/store/queries/captures';

/** Ticked cards come before the one that has the focus. */
function focusedCaptureId(): string | undefined {
  const card = document.activeElement?.closest<HTMLElement>('[data-capture-id]');
  return document.querySelector('.selection-bar') ? undefined : card?.dataset.captureId;
}

export async function openPalette(): Promise<void> {
  const id = focusedCaptureId();
  const [{ Palette }, focused] = await Promise.all([import('./Palette'), id ? getCapture(id) : undefined]);
  openDialog(<Palette focused={focused} />);
}

export async function openShortcuts(): Promise<void> {
  const { Shortcuts } = await import('./Shortcuts');
  openDialog(<Shortcuts />);
}
