import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { marked } from 'marked';
import { expect, test } from 'vitest';
import { headingAnchor, helpHref, MANUAL, wordsOfTokens } from '@/components/help/manual';

const ROOT = join(import.meta.dirname, '../..');
const read = (path) => readFileSync(join(ROOT, path), 'utf8');
const filesIn = (folder, pattern) =>
  readdirSync(join(ROOT, folder), { recursive: true })
    .map((name) => `${folder}/${name.replaceAll('\\', '/')}`)
    .filter((path) => pattern.test(path));

const PAGES = ['README.md', 'CHANGELOG.md', ...filesIn('docs', /\.md$/)];
const RESEARCHERS_PAGES = PAGES.filter((page) => posix.dirname(page) === 'docs');
const CODE = ['components', 'entrypoints', 'lib']
  .flatMap((folder) => filesIn(folder, /\.(tsx?|json)$/))
  .map(read)
  .join('\n');
const ADDRESSES = [...MANUAL.values()].flatMap(({ sections }) => sections.map(({ address }) => address));

function tokensIn(pages, ...types) {
  const found = [];
  for (const page of pages)
    marked.walkTokens(
      marked.lexer(read(page)),
      (token) => types.includes(token.type) && found.push({ ...token, page }),
    );
  return found;
}

const named = (tokens) => tokens.map(({ page, raw }) => `${page}: ${raw}`);
const targetOf = ({ page, href }) => (href[0] === '#' ? page : posix.join(posix.dirname(page), href.split('#')[0]));

test('every link, anchor and picture resolves', () => {
  const links = tokensIn(PAGES, 'link', 'image').filter(({ href }) => !/^https?:/.test(href));
  const headings = tokensIn(PAGES, 'heading').map(
    ({ page, tokens }) => `${page}#${headingAnchor(wordsOfTokens(tokens))}`,
  );
  const isBroken = (link) => {
    const [, anchor] = link.href.split('#');
    return anchor ? !headings.includes(`${targetOf(link)}#${anchor}`) : !existsSync(join(ROOT, targetOf(link)));
  };
  expect(links.length).toBeGreaterThan(100);
  expect(named(links.filter(isBroken))).toEqual([]);
});

test('each page is in the list of its folder, and each picture is used and described', () => {
  for (const page of filesIn('docs', /(?<!README)\.md$/))
    expect(tokensIn([posix.join(page, '../README.md')], 'link').map(targetOf)).toContain(page);
  const pictures = tokensIn(PAGES, 'image');
  expect(new Set(pictures.map(targetOf))).toEqual(new Set(filesIn('docs/images', /./)));
  expect(named(pictures.filter(({ text }) => text.length < 20))).toEqual([]);
});

test('Help can show all that a researchers’ page has, and follow each of its links', () => {
  expect(named(tokensIn(RESEARCHERS_PAGES, 'html', 'code', 'blockquote', 'hr', 'del', 'br'))).toEqual([]);
  const leavesHelp = ({ page, href }) => !ADDRESSES.includes(helpHref(href, posix.basename(page, '.md')).slice(1));
  expect(named(tokensIn(RESEARCHERS_PAGES, 'link').filter(leavesHelp))).toEqual([]);
  expect(new Set(ADDRESSES).size).toBe(ADDRESSES.length);
});

test('a screen links only to what Help has', () => {
  const linked = [...CODE.matchAll(/(?:openHelp\('|<HelpLink[^>]* page=")([^'"]+)/g)].map(([, address]) => address);
  expect(linked.filter((address) => !ADDRESSES.includes(address))).toEqual([]);
});

test('researchers’ pages name no source path, and use none of the programmers’ words', () => {
  const path = /\b(lib|components|entrypoints|native-host|tests|scripts)\/|\.tsx?\b/;
  const word = /(?<![\w/`])(host|socket|toast|config|mirror|node)\b(?![./]| \.output)/;
  for (const page of RESEARCHERS_PAGES) {
    expect(read(page), page).not.toMatch(path);
    expect(read(page), page).not.toMatch(word);
  }
});

test('each label that a researchers’ page names is in the product', () => {
  const code = CODE.replaceAll('&amp;', '&');
  const labels = tokensIn(RESEARCHERS_PAGES, 'strong').filter(({ text }) => text.split(/\s+/).length <= 5);
  const isOnScreen = (label) => new RegExp(`[>'"\`\\n] *${label.replace(/\W/g, '\\$&')}(?![a-z]| [a-z])`).test(code);
  const isUnknown = ({ text }) => !text.replace(/\s+/g, ' ').split(' › ').every(isOnScreen);
  expect(labels.length).toBeGreaterThan(50);
  expect(named(labels.filter(isUnknown))).toEqual([]);
});
