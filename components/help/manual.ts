import { Lexer, type MarkedToken, type Token } from 'marked';

export interface ManualSection {
  /** As it stands after the `#` of Help's address: "sync" for a page's opening, and "sync/set-it-up" for the rest. */
  address: string;
  heading: string;
  depth: number;
  tokens: Token[];
}

export interface ManualPage {
  name: string;
  title: string;
  sections: ManualSection[];
}

const FILES = import.meta.glob<string>('../../docs/*.md', { eager: true, query: '?raw', import: 'default' });
const PICTURES = import.meta.glob<string>('../../docs/images/*', { eager: true, query: '?url', import: 'default' });

/** The folder's README lists the pages, here as in the repository. */
export const CONTENTS_PAGE = 'README';

/** The anchor that GitHub gives a heading, so that one link serves both. */
export function headingAnchor(heading: string): string {
  return heading
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, '')
    .replaceAll(' ', '-');
}

export function wordsOfTokens(tokens: Token[]): string {
  return (tokens as MarkedToken[])
    .map((token) => {
      if (token.type === 'image') return '';
      if (token.type === 'list') return token.items.map((item) => `${wordsOfTokens(item.tokens)} `).join('');
      if (token.type === 'table')
        return token.rows.map((row) => `${row.map((cell) => wordsOfTokens(cell.tokens)).join(': ')} · `).join('');
      if ('tokens' in token && token.tokens) return wordsOfTokens(token.tokens);
      return 'text' in token ? token.text : ' ';
    })
    .join('');
}

function readPage(name: string, markdown: string): ManualPage {
  const sections: ManualSection[] = [];
  for (const token of Lexer.lex(markdown) as MarkedToken[]) {
    if (token.type !== 'heading') {
      sections.at(-1)?.tokens.push(token);
      continue;
    }
    const heading = wordsOfTokens(token.tokens);
    const address = token.depth === 1 ? name : `${name}/${headingAnchor(heading)}`;
    sections.push({ address, heading, depth: token.depth, tokens: [] });
  }
  return { name, title: sections[0]?.heading ?? name, sections };
}

export const MANUAL = new Map(
  Object.entries(FILES).map(([path, markdown]) => {
    const name = path.replace(/^.*\/|\.md$/g, '');
    return [name, readPage(name, markdown)];
  }),
);

/** Turns a link between the files, such as "sync.md#set-it-up", into one within Help. */
export function helpHref(href: string, from: string): string {
  const [file, anchor] = href.split('#');
  const page = file ? file.replace(/\.md$/, '') : from;
  return `#${page}${anchor ? `/${anchor}` : ''}`;
}

export const pictureUrl = (href: string): string | undefined => PICTURES[`../../docs/${href}`];
