/** A file that was copied from a model's answer comes in a Markdown code block. */
export function withoutFence(text: string): string {
  const block = text.trim();
  return block.startsWith('```') && block.endsWith('```') ? block.slice(block.indexOf('\n') + 1, -3) : text;
}
