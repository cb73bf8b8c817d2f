import type { TableName } from '@/lib/model/tables';
import { counted } from '@/lib/text/excerpt';
import type { Preview } from './import.worker';

const NOUNS: Partial<Record<TableName, [one: string, many?: string]>> = {
  captures: ['capture'],
  sources: ['source'],
  privateNotes: ['private note'],
  themes: ['theme'],
  connections: ['connection'],
  claims: ['claim'],
  bearings: ['link to a claim', 'links to claims'],
  boardNodes: ['board node'],
};

export const addsAnything = ({ added, updatedSources }: Preview): boolean =>
  updatedSources > 0 || Object.values(added).some(Boolean);

/** Such as "3 captures", the weightiest first. */
export function additionsOf({ added }: Preview): string[] {
  return Object.entries(NOUNS).flatMap(([table, nouns]) => {
    const count = added[table as TableName];
    return count ? counted(count, ...nouns) : [];
  });
}
