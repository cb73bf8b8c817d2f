/** The first words of a text on one line, never cut inside a character. */
export function excerpt(text: string, length: number): string {
  const line = text
    .slice(0, length * 4)
    .replace(/\s+/g, ' ')
    .trim();
  const characters = [...line];
  if (characters.length <= length && text.length <= length * 4) return line;
  const start = characters.slice(0, length).join('');
  const lastSpace = start.lastIndexOf(' ');
  return `${lastSpace > length * 0.6 ? start.slice(0, lastSpace) : start}…`;
}

/** "1 capture", "1,200 captures". */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count.toLocaleString('en')} ${count === 1 ? noun : plural}`;
}

/** "12 kB", "3.4 MB". */
export function inBytes(bytes: number): string {
  const kilobytes = Math.ceil(bytes / 1000);
  const [value, unit] =
    kilobytes < 1000 ? [kilobytes, 'kB'] : kilobytes < 1e6 ? [kilobytes / 1000, 'MB'] : [kilobytes / 1e6, 'GB'];
  return `${value.toLocaleString(undefined, { maximumFractionDigits: 1 })} ${unit}`;
}
