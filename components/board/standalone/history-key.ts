/** Which of Undo and Redo a key asks for, if either. A field and a dialog keep those keys for themselves. */
export function historyKeyOf(event: KeyboardEvent): 'undo' | 'redo' | undefined {
  const isTyping = (event.target as Element).closest('textarea, [contenteditable], input:not([type=checkbox]), dialog');
  const key = event.key.toLowerCase();
  if (isTyping || !(event.ctrlKey || event.metaKey) || event.altKey || (key !== 'z' && key !== 'y')) return undefined;
  event.preventDefault();
  return key === 'y' || event.shiftKey ? 'redo' : 'undo';
}
