/** For a row that is about to leave its list: the focus goes to a neighbour, so the keyboard keeps its place. */
export function handFocusOn(rowSelector: string): void {
  const row = document.activeElement?.closest(rowSelector);
  if (!row) return;
  const rows = [...document.querySelectorAll(rowSelector)];
  const index = rows.indexOf(row);
  const neighbour = rows.slice(index + 1).find((other) => !row.contains(other)) ?? rows[index - 1];
  neighbour?.querySelector<HTMLElement>('input, button:enabled')?.focus({ preventScroll: true });
}
