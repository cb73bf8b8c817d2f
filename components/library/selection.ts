import { signal } from '@preact/signals';
import { ListChecks } from 'lucide-preact';
import type { Tool } from '@/components/ui/actions';

/** The captures that are ticked for one action on all of them. */
export const selectedIds = signal<ReadonlySet<string>>(new Set());

export const SELECT_ALL: Tool = { id: 'feed.select-all', label: 'Select all', icon: ListChecks };

let lastTickedId: string | undefined;

/** With `shownIds`, as on a Shift-click, it also takes the cards between this one and the one ticked before. */
export function toggleSelected(id: string, shownIds: string[] = []): void {
  const next = new Set(selectedIds.value);
  const ends = [shownIds.indexOf(lastTickedId ?? ''), shownIds.indexOf(id)];
  const ids = ends.includes(-1) ? [id] : shownIds.slice(Math.min(...ends), Math.max(...ends) + 1);
  const change = next.has(id) ? 'delete' : 'add';
  for (const each of ids) next[change](each);
  lastTickedId = id;
  selectedIds.value = next;
}

export function clearSelection(): void {
  if (selectedIds.value.size > 0) selectedIds.value = new Set();
}
