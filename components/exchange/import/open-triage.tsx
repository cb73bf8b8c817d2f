import { openDialog } from '@/components/ui/Dialog';

export async function openTriage(): Promise<void> {
  const { Triage } = await import('./Triage');
  openDialog(<Triage />);
}
