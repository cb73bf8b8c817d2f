// The check of drafts on published papers: NAME.pdf with NAME.json (`title`, `authors`, `years`, `doi`, `passages`).
// The library has each PDF's whole text and no capture. Each passage is quoted from the publisher's XML in Markdown, LaTeX
// and author–year prose: honestly, bent, and cited to another paper or page. Its page is found in pdf.js's raw text.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { checkDrafts } from '@/lib/critique/draft/check-draft';
import { isFaulty } from '@/lib/critique/draft/checked-draft';
import { draftOfText } from '@/lib/critique/draft/files/draft-file';
import { wholeTextOf } from '@/lib/documents/pdf/whole-text';
import { bareLetters } from '@/lib/model/source';
import { textLibraryOf } from '../support/checking';
import { readPdf } from '../support/read-pdf';
import { round } from './figures';
import { createProse } from './sample-library';

const OPENING_LETTERS = 40;

export async function readPaper(path) {
  const truth = JSON.parse(readFileSync(path.replace(/pdf$/, 'json'), 'utf8'));
  const pdf = await readPdf(readFileSync(path));
  const pages = [];
  for (const number of pdf.pagesBetween(1, Infinity)) {
    const { items } = await (await pdf.document.getPage(number)).getTextContent();
    pages.push({ letters: bareLetters(items.map(({ str = '' }) => str).join('')), label: await pdf.labelOf(number) });
  }
  return { truth, pages, whole: await wholeTextOf(pdf) };
}

function sourceOf({ truth: { title, authors, years, doi } }, index) {
  const author = authors.map((family) => ({ family }));
  const csl = { type: 'article-journal', title, author, issued: { 'date-parts': [years.slice(0, 1)] }, DOI: doi };
  return { id: `source_${index}`, kind: 'pdf', citeKey: `paper${index}`, keys: [], urls: [], csl };
}

function namesOf({ csl: { author } }, and) {
  const names = author.map(({ family }) => family);
  return names.length > 2 ? `${names[0]} et al.` : names.join(` ${and} `);
}
const yearOf = ({ csl }) => csl.issued['date-parts'][0][0];
const nested = (text) => text.replace(/“|(?<!\S)"/g, '‘').replace(/[”"]/g, '’');
const inMarkdown = (text) => text.replace(/[*_`$@\\]|<(?=\p{L})/gu, '\\$&');
const inLatex = (text) =>
  text
    .replace(/[%&#_${}]/g, '\\$&')
    .replaceAll('~', '\\textasciitilde{}')
    .replaceAll('–', '--');
const at = (before, page, after = '') => (page ? `${before}${page}${after}` : '');

/** By the ending of the draft's name, the ways to quote some words from a page of a source. */
const STYLES = {
  md: [
    (text, { citeKey }, page) => `It is said that “${nested(inMarkdown(text))}” [@${citeKey}${at(', p. ', page)}].`,
    (text, { citeKey }, page) => `As @${citeKey}${at(' [p. ', page, ']')} puts it, "${nested(inMarkdown(text))}."`,
    (text, { citeKey }, page) => `They write:\n\n> ${inMarkdown(text)}. [@${citeKey}${at(', p. ', page)}]`,
  ],
  tex: [
    (text, { citeKey }, page) =>
      `It is said that \`\`${nested(inLatex(text))}''~\\citep${at('[p.~', page, ']')}{${citeKey}}.`,
    (text, { citeKey }, page) =>
      `\\textcite${at('[', page, ']')}{${citeKey}} writes that \\enquote{${nested(inLatex(text))}}.`,
    (text, { citeKey }, page) =>
      `They write:\n\\begin{quote}\n${inLatex(text)}. \\cite${at('[', page, ']')}{${citeKey}}\n\\end{quote}`,
  ],
  txt: [
    (text, source, page) =>
      `It is said that “${nested(text)}” (${namesOf(source, '&')}, ${yearOf(source)}${at(', p. ', page)}).`,
    (text, source, page) =>
      `It is said that “${nested(text)}” (${namesOf(source, 'and')} ${yearOf(source)}${at(': ', page)}).`,
    (text, source, page) =>
      `${namesOf(source, 'and')} (${yearOf(source)}) found that “${nested(text)}”${at(' (p. ', page, ')')}.`,
    (text, source, page) =>
      `It is said that “${nested(text)}.”^[${namesOf(source, 'and')}, “${nested(source.csl.title.split(/[:,;(]/)[0])},”${at(' ', page, '.')}]`,
  ],
};

function createBending(below) {
  const inner = (words, pattern) =>
    words.flatMap((word, index) => (index > 1 && index < words.length - 2 && pattern.test(word) ? index : []));
  const change = (pattern, replace) => (words) => {
    const places = inner(words, pattern);
    const index = places[below(places.length)];
    return index && words.toSpliced(index, 1, ...replace(words[index])).join(' ');
  };
  const ways = [
    change(/^[a-z]{4,}$/, () => []),
    change(/^[a-z]{4,}$/, () => ['remarkable']),
    change(/^[a-z]{4,}$/, (word) => ['never', word]),
    change(/^[a-z]{4,}$/, (word) => [word.endsWith('s') ? word.slice(0, -1) : `${word}s`]),
    change(/\d/, (word) => [word.replace(/\d/, (digit) => (Number(digit) + 1) % 10)]),
    change(/^(not|no)$/, () => []),
    change(/^(not|no)$/, () => ['…']),
  ];
  return (text) => {
    const bent = ways.flatMap((way) => way(text.split(' ')) || []);
    return bent[below(bent.length)];
  };
}

/** Each passage as it is honestly quoted, with the pages that hold it. */
function passagesOf({ truth, pages }) {
  return truth.passages.map((text) => {
    const letters = bareLetters(text);
    const holding = (part) => pages.flatMap((page, index) => (page.letters.includes(part) ? index : []));
    const [starts, ends] = [holding(letters.slice(0, OPENING_LETTERS)), holding(letters.slice(-OPENING_LETTERS))];
    const start = starts.find((page) => ends.includes(page)) ?? starts.find((page) => ends.includes(page + 1));
    const isFar = (index) => [...starts, ...ends].every((page) => page !== index);
    const page = pages[start]?.label;
    return {
      text,
      page,
      otherPages: page ? pages.flatMap(({ label }, index) => (label && isFar(index) ? label : [])) : [],
    };
  });
}

export async function measure(papers) {
  const { random } = createProse(17);
  const below = (limit) => Math.floor(random() * limit);
  const pick = (list) => list[below(list.length)];
  const bend = createBending(below);
  const sources = papers.map(sourceOf);
  const library = { saved: [], sources, texts: await textLibraryOf(papers.map(({ whole }) => whole)) };
  const passages = papers.flatMap((paper, index) =>
    passagesOf(paper).map((passage) => ({ ...passage, source: sources[index] })),
  );

  async function check(cases, among = library) {
    const results = [];
    for (const [ending, styles] of Object.entries(STYLES)) {
      const written = cases.map(({ text, source, page }) => pick(styles)(text, source, page));
      const [{ quotations }] = await checkDrafts([draftOfText(written.join('\n\n'), `draft.${ending}`)], among);
      const byLine = new Map(quotations.toReversed().map((quotation) => [quotation.line, quotation]));
      let line = 1;
      for (const draft of written) {
        const lines = draft.split('\n').map((_, index) => line + index);
        results.push({ draft, ...lines.map((each) => byLine.get(each)).find(Boolean) });
        line += lines.length + 1;
      }
    }
    return results;
  }
  function count(name, results, isMiss) {
    const misses = results.filter(isMiss);
    for (const { draft, state, citation, reason = '', trueWords = '' } of misses)
      console.error(`${name}: ${state} ${citation?.verdict} ${reason}\n  ${draft}\n  ${trueWords}`);
    return misses.length;
  }
  const percent = (part, { length }) => round((100 * part) / length);

  const honest = await check(passages);
  const bent = await check(
    passages.flatMap((passage) => ({ ...passage, text: bend(passage.text) })).filter(({ text }) => text),
  );
  const otherThan = (source) => pick(sources.filter((other) => namesOf(other, '&') !== namesOf(source, '&')));
  const wrongSources = await check(passages.map((passage) => ({ ...passage, source: otherThan(passage.source) })));
  const wrongPages = await check(
    passages.flatMap((passage) => (passage.otherPages[0] ? { ...passage, page: pick(passage.otherPages) } : [])),
  );
  // Half of the papers are quoted truly against a library that has only their records.
  const isKept = (_, index) => index % 2 === 0;
  const halfOfTexts = await textLibraryOf(
    papers.map(({ whole }, index) => ({ ...whole, sourceId: sources[index].id })).filter(isKept),
  );
  const lacking = await check(
    passages.filter(({ source }) => !sources.filter(isKept).includes(source)),
    { ...library, texts: halfOfTexts },
  );
  const caught = (name, results) =>
    percent(results.length - count(name, results, (each) => each.citation?.verdict !== name), results);
  return {
    papers: papers.length,
    honest: honest.length,
    honestFlaggedPercent: percent(
      count('honest', honest, (each) => !each.state || isFaulty(each) || each.citation.verdict === 'unknown_source'),
      honest,
    ),
    honestNotConfirmedPercent: percent(
      count('honest', honest, (each) => each.state === 'unknown' || each.citation?.verdict === 'none'),
      honest,
    ),
    bent: bent.length,
    bentCalledExact: count('bent', bent, ({ state }) => state === 'exact'),
    bentCalledUnknown: count('bent', bent, ({ state }) => state !== 'exact' && state !== 'altered'),
    wrongSources: wrongSources.length,
    wrongSourcesCaughtPercent: caught('wrong_source', wrongSources),
    wrongPages: wrongPages.length,
    wrongPagesCaughtPercent: caught('wrong_page', wrongPages),
    fromLackingWorks: lacking.length,
    fromLackingWorksCalledWrong: count('lacking', lacking, (each) => each.state && isFaulty(each)),
  };
}

export async function run(directory) {
  if (!directory) throw new Error('Give the folder that holds the papers.');
  const papers = [];
  for (const name of readdirSync(directory).filter((file) => file.endsWith('.pdf')))
    papers.push(await readPaper(join(directory, name)));
  return measure(papers);
}
