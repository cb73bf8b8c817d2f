import { openDialog } from '../ui/Dialog';

export async function openPalette(): Promise<void> {
  const { Palette } = await import('./Palette');
  openDialog(<Palette />);
}

export async function openShortcuts(): Promise<void> {
  const { Shortcuts } = await import('./Shortcuts');
  openDialog(<Shortcuts />);
}
