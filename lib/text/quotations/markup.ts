const ENTITIES: Record<string, string> = {
  ...{ amp: '&', lt: '<', gt: '>', quot: '"', apos: "'", nbsp: ' ', hellip: '…', mdash: '—', ndash: '–' },
  ...{ lsquo: '‘', rsquo: '’', ldquo: '“', rdquo: '”' },
};

export const DESTINATION = String.raw`\((?:[^()\n]|\([^()\n]{0,200}\)){0,2000}\)`;
export const LINK = String.raw`\[(?:\\.|[^\]\[\\]){0,500}\]${DESTINATION}`;
/** A word in a list of authors, or in the name of a body. */
export const AUTHOR_WORD = String.raw`(?:(?:[AE]l|Abu?|B[ei]n|Ma?c) \p{Ll}{4,}|(?:(?:[dl]|[ae]l)['’-])?[\p{Lu}\p{Lo}][\p{L}\p{M}.'’-]{0,40}(?![.'’-])|v[ao]n|de[lnr]?|d[aiu]|l[ae]|te[nr]|of|for|on|the|[au]nd|&|y|et|al\.|al(?!\.)|u\. ?a\.)(?![\p{L}\p{M}])`;
/** Pandoc's citations, and the marks of footnotes. */
export const CITATION = String.raw`\[(?:[^\]\[@]{0,40}[\s-])?@[^\]\[]{1,200}\]|\[\^[^\]\[]{1,40}\]`;

export const MARKUP = new RegExp(
  [
    String.raw`\\(?<escaped>[!-/:-@[-\x60{-~\n])`,
    String.raw`&(?<entity>#?\w{1,8});`,
    `(?<link>${LINK})`,
    CITATION,
    String.raw`<\/?(?:em|i|b|strong|u|mark)>|(?<lineBreak><br ?\/?>)|\x60+`,
    // A star between digits or spaces is arithmetic, and an underscore inside a word is part of a name.
    String.raw`(?<![\s\d*])\*+|(?<!(?<!\\)\*)\*+(?![\s\d*])|(?<=\d)\*+(?![\d*])|(?<![\d*])\*+(?=\d)`,
    String.raw`(?<![\p{L}\p{N}_])_+|(?<!_)_+(?![\p{L}\p{N}_])`,
  ].join('|'),
  'gu',
);

function decoded(entity: string): string | undefined {
  const code = entity.startsWith('#') ? Number(entity.replace('#', '0')) : Number.NaN;
  if (code > 0 && code <= 0x10ffff) return String.fromCodePoint(code);
  return Object.hasOwn(ENTITIES, entity) ? ENTITIES[entity] : undefined;
}

/** What a reader sees of one piece of markup. */
export function shownFor({ 0: written, groups = {} }: Pick<RegExpExecArray, 0 | 'groups'>): string {
  const { escaped, entity, link, lineBreak } = groups;
  if (entity) return decoded(entity) ?? written;
  if (link) return withoutMarkup(link.slice(1, link.indexOf('](')));
  return escaped ?? (lineBreak ? '\n' : '');
}

/** Markdown as its reader sees it. It works on a quotation alone, whose emphasis may open or close outside it. */
export function withoutMarkup(markdown: string): string {
  return markdown.replace(MARKUP, (written: string, ...rest: unknown[]) =>
    shownFor({ 0: written, groups: rest.at(-1) as Record<string, string> }),
  );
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
