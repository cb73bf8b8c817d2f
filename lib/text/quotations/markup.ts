const ENTITIES: Record<string, string> = {
  ...{ amp: '&', lt: '<', gt: '>', quot: '"', apos: "'", nbsp: ' ', hellip: '…', mdash: '—', ndash: '–' },
  ...{ lsquo: '‘', rsquo: '’', ldquo: '“', rdquo: '”' },
};

const DESTINATION = String.raw`\((?:[^()\n]|\([^()\n]{0,200}\)){0,2000}\)`;
export const LINK = String.raw`\[(?:\\.|[^\]\[\\]){0,500}\]${DESTINATION}`;
/** Pandoc's citations, and the marks of footnotes. */
export const CITATION = String.raw`\[(?:[^\]\[@]{0,40}[\s-])?@[^\]\[]{1,200}\]|\[\^[^\]\[]{1,40}\]`;

const MARKUP = new RegExp(
  [
    String.raw`\\(?<escaped>[!-/:-@[-\x60{-~\n])`,
    String.raw`&(?<entity>#?\w{1,8});`,
    `(?<link>${LINK})`,
    CITATION,
    String.raw`<\/?(?:em|i|b|strong|u|mark)>|(?<lineBreak><br ?\/?>)|\x60+`,
    // A star between digits or spaces is arithmetic, and an underscore inside a word is part of a name.
    String.raw`(?<![\s\d*])\*+|\*+(?![\s\d*])|(?<=\d)\*+(?![\d*])|(?<![\d*])\*+(?=\d)`,
    String.raw`(?<![\p{L}\p{N}_])_+|(?<!_)_+(?![\p{L}\p{N}_])`,
  ].join('|'),
  'gu',
);

function decoded(entity: string): string | undefined {
  const code = entity.startsWith('#') ? Number(entity.replace('#', '0')) : Number.NaN;
  if (code > 0 && code <= 0x10ffff) return String.fromCodePoint(code);
  return Object.hasOwn(ENTITIES, entity) ? ENTITIES[entity] : undefined;
}

/** Markdown as its reader sees it. It works on a quotation alone, whose emphasis may open or close outside it. */
export function withoutMarkup(markdown: string): string {
  return markdown.replace(MARKUP, (written: string, ...rest: unknown[]) => {
    const { escaped, entity, link, lineBreak } = rest.at(-1) as Record<string, string | undefined>;
    if (entity) return decoded(entity) ?? written;
    if (link) return withoutMarkup(link.slice(1, link.indexOf('](')));
    return escaped ?? (lineBreak ? '\n' : '');
  });
}

const NOT_PROSE = new RegExp(
  [
    String.raw`\\[\\\x60<\]]`,
    String.raw`(?<!\x60)(\x60{1,8})(?!\x60)[^]{1,2000}?(?<!\x60)\1(?!\x60)`,
    String.raw`(?<=\])${DESTINATION}`,
    String.raw`<\/?[a-z][a-z\d-]*(?:\s+[\w:-]+=(?:"[^"]{0,2000}"|'[^']{0,2000}'))+\s*\/?>`,
    String.raw`^ *\[[^\]^\n][^\]\n]{0,200}\]: .*`,
    String.raw`\{[#.][^{}\n]{0,200}\}`,
  ].join('|'),
  'gim',
);

/** At the same length, with code, addresses and tags blanked out, since their marks open no quotation. */
export function proseOnly(markdown: string): string {
  return markdown.replace(NOT_PROSE, (hidden) => '\ufffc'.repeat(hidden.length));
}
