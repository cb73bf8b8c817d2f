// The screens speak a researcher's language. Every sentence in the source is read, so that rare messages count too.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { WEIGHT_MEANINGS, WEIGHT_WORDS } from '@/lib/model/weight';

const ROOT = join(import.meta.dirname, '../..');
const JARGON = /\b(hosts?|sockets?|toasts?|config|mirror(s|ed)?|nodes?|embeddings?|triage|unrated|IndexedDB)\b/i;
const OLD_WEIGHTS = /\b(Counters|Objects|Not rated)\b/;

/** By file, the programmers' words that it may use, and why. */
const ALLOWED = {
  // Settings › Advanced, and the technical details that a dialog folds away.
  'components/shell/settings/ConfigSections.tsx': /The pages for programmers call it/,
  'components/sync/HostDetails.tsx': /The socket is at/,
  // These name menus of other programs.
  'components/exchange/ZoteroSection.tsx': /Zotero’s Config Editor/,
  'lib/assistants/set-up.ts': /Edit Config/,
  // Only a model reads this.
  'lib/argument/board/advice/advise.ts': /^You advise/,
  // Whoever writes a template reads these.
  'lib/argument/board/template.ts': /node/,
  // These are values in stored and exported files.
  'lib/model/weight.ts': /^(Counters|Objects|Not rated)$/,
  'lib/model/answer.ts': /^embeddings and keywords$/,
  'lib/search/jobs/retrieve.ts': /^embeddings and keywords$/,
  'lib/exchange/write/csl-json.ts': /guest host/,
};

/** Class names, selectors and styles have spaces too. */
const isCode = (text) => /[{[]|^[a-z.,: -]*[.,:-][a-z][a-z.,: -]*$|^node, edge$|^[A-Z-]+$/.test(text);

const isClassList = (node) =>
  (ts.isJsxAttribute(node) && node.name.text === 'class') ||
  (node.parent?.expression?.text === 'element' && node.parent.arguments?.[1] === node);

function sentencesIn(path, source = readFileSync(join(ROOT, path), 'utf8')) {
  const found = [];
  if (!JARGON.test(source) && !OLD_WEIGHTS.test(source)) return found;
  (function visit(node) {
    if (ts.isImportDeclaration(node) || isClassList(node)) return;
    if (ts.isStringLiteral(node) || ts.isJsxText(node) || ts.isTemplateLiteralToken(node)) {
      const text = node.text.replace(/\s+/g, ' ');
      if (ts.isJsxText(node) || (/ |^[A-Z]/.test(text) && !isCode(text))) found.push(text.trim());
    }
    ts.forEachChild(node, visit);
  })(ts.createSourceFile(path, source, ts.ScriptTarget.Latest, true));
  return found;
}

const jargonIn = (path, source = undefined) =>
  sentencesIn(path, source).filter(
    (text) => (JARGON.test(text) || OLD_WEIGHTS.test(text)) && !ALLOWED[path]?.test(text),
  );

test('jargon is found in text, labels and messages, and not in names', () => {
  const source = `const a = <p class="host line" title="Toast time">The host is off {f('host-key', \`\${n} nodes moved\`)}</p>`;
  expect(jargonIn('Sample.tsx', source)).toEqual(['Toast time', 'The host is off', 'nodes moved']);
  expect(jargonIn('sample.ts', `element('div', 'surface toast', 'A toast')`)).toEqual(['A toast']);
});

const sourcesIn = (...tops) =>
  tops.flatMap((top) =>
    readdirSync(join(ROOT, top), { recursive: true })
      .filter((name) => /\.tsx?$/.test(name))
      .map((name) => `${top}/${name.replaceAll('\\', '/')}`),
  );

test('no everyday screen or message uses a programmer’s word', () => {
  const paths = sourcesIn('components', 'entrypoints', 'lib');
  expect(paths).toContain('components/shell/panel/Panel.tsx');
  expect(paths.flatMap((path) => jargonIn(path).map((text) => `${path}: ${text}`))).toEqual([]);
});

test('a message that sends the user to Settings names one of its pages', () => {
  const read = (path) => readFileSync(join(ROOT, path), 'utf8');
  const pages = [...read('components/shell/settings/Settings.tsx').matchAll(/label: '(.+?)'/g)].map(([, name]) => name);
  const named = sourcesIn('components', 'lib', 'native-host').flatMap(
    (path) => read(path).match(/(?<=(?<!Its )Settings › ).+/g) ?? [],
  );
  expect(named).not.toEqual([]);
  expect(named.filter((words) => !pages.some((page) => words.startsWith(page)))).toEqual([]);
});

test('each weight has a name and a meaning of its own', () => {
  expect(Object.values(WEIGHT_WORDS)).toEqual(['Supporting', 'Counter-argument', 'Strong objection', 'Highlight']);
  expect(new Set(Object.values(WEIGHT_MEANINGS)).size).toBe(4);
});
