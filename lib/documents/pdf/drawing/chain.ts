/** Cuts a list wherever an element does not continue the group before it. */
export function chain<T>(list: T[], continues: (next: T, last: T, group: T[]) => boolean): T[][] {
  const groups: T[][] = [];
  for (const next of list) {
    const group = groups.at(-1);
    if (group && continues(next, group.at(-1) as T, group)) group.push(next);
    else groups.push([next]);
  }
  return groups;
}
