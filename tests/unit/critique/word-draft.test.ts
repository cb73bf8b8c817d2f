import fc from 'fast-check';
import { strToU8, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { readDraftFile } from '@/lib/critique/draft/files/draft-file';
import { shownParagraphs } from '@/lib/critique/draft/files/word-paragraphs';
import { withoutMarkup } from '@/lib/text/quotations/markup';
import { checkQuotations } from '../../support/checking';
import {
  field,
  fieldOpening,
  fieldSign,
  noteMark,
  paragraph,
  run,
  styled,
  wordFile,
  zoteroField,
} from '../../support/word-file';

const read = (...parts: Parameters<typeof wordFile>) => readDraftFile(wordFile(...parts), 'draft.docx');
const markdownOf = async (...parts: Parameters<typeof wordFile>) => (await read(...parts)).markdown;
const plain = (text: string, properties = '') => paragraph(run(text), properties);
const style = (id: string, name: string, rest = '') =>
  `<w:style w:styleId="${id}"><w:name w:val="${name}"/>${rest}</w:style>`;

const OAK = {
  id: 7,
  type: 'book',
  title: 'Naps',
  abstract: 'Long.',
  author: [{ family: 'Oak', given: 'A.' }],
  issued: { 'date-parts': [['2019', 3]] },
};
const ELM = { ...OAK, title: 'Tides', author: [{ literal: 'Elm Trust' }] };

describe('paragraphs', () => {
  test('are counted from 1, in tables too, without the empty ones', async () => {
    const table = `<w:tbl><w:tr><w:tc>${plain('“Cell one”')}</w:tc><w:tc>${plain('“Cell two”')}</w:tc></w:tr></w:tbl>`;
    const draft = await read(plain('Title', styled('Heading1')) + paragraph('') + table + plain('“Last”'));
    expect(draft.markdown).toBe('# Title\n\n| “Cell one”\n\n| “Cell two”\n\n“Last”');
    expect((await checkQuotations(draft.markdown, {}, draft)).map(({ line }) => line)).toEqual([2, 3, 4]);
  });

  test('a text box is read once, under the number of its paragraph', async () => {
    const box = `<w:txbxContent>${plain('“Boxed”')}</w:txbxContent>`;
    const both = `<mc:AlternateContent><mc:Choice><w:drawing>${box}</w:drawing></mc:Choice><mc:Fallback><w:pict>${box}</w:pict></mc:Fallback></mc:AlternateContent>`;
    expect(await read(paragraph(`${run('“Half ')}<w:r>${both}</w:r>${run('way”')}`) + plain('Next'))).toMatchObject({
      markdown: '“Half way”\n\n“Boxed”\n\nNext',
      lines: [1, 1, 1, 1, 2],
    });
  });

  test.each([
    ['Zitat', style('Zitat', 'Quote')],
    ['a5', style('a5', 'Intense Quote')],
    ['Own', style('Own', 'Thesis long', '<w:basedOn w:val="a1"/>') + style('a1', 'Block Text')],
    ['Quotations', style('Quotations', 'Quotations')],
    ['L', style('L', 'Langzitat', '<w:basedOn w:val="L"/>')],
    ['Quote', ''],
  ])('the style %s is a block quotation', async (id, styles) => {
    expect(await markdownOf(plain('Naps help.', styled(id)), { styles })).toBe('> Naps help.');
  });

  test('two block quotations stay two, and a citation on its own line stays with its quotation', async () => {
    const body = ['Naps help.', 'Tides turn.', '(Oak 2019)'].map((text) => plain(text, styled('Quote'))).join('');
    expect(await markdownOf(body)).toBe('> Naps help.\n\n> Tides turn.\n>\n> (Oak 2019)');
  });

  test('only a paragraph that is set off from the rest may be a quotation', async () => {
    const left = '<w:ind w:left="720"/>';
    const listed = plain('Item', `<w:numPr><w:numId w:val="1"/></w:numPr>${left}`);
    const hanging = plain('Entry', '<w:ind w:left="720" w:hanging="720"/>');
    expect(await markdownOf(plain('Intro') + plain('Set off', left) + listed + hanging)).toBe(
      'Intro\n\n    Set off\n\nItem\n\nEntry',
    );
    expect(await markdownOf(plain('One', left) + plain('Two', left))).toBe('One\n\nTwo');
  });
});

describe('words', () => {
  test('tracked changes are read as accepted', async () => {
    const changed = `${run('By ')}<w:del><w:r><w:delText>21</w:delText></w:r>${noteMark(1)}</w:del><w:ins>${run('12')}</w:ins><w:moveFrom>${run(' gone')}</w:moveFrom>`;
    const row = `<w:tbl><w:tr><w:trPr><w:del/></w:trPr><w:tc>${plain('Deleted row')}</w:tc></w:tr></w:tbl>`;
    const earlier = `<w:pPrChange><w:pPr>${styled('Quote')}</w:pPr></w:pPrChange>`;
    const body =
      paragraph(changed, '<w:rPr><w:del/></w:rPr>') + paragraph(`<w:moveTo>${run('% now')}</w:moveTo>`, earlier);
    expect(await read(body + row + plain('Next'), { footnotes: [plain('Deleted note')] })).toMatchObject({
      markdown: 'By 12% now\n\nNext',
      lines: [1, 1, 2],
    });
  });

  test('hidden text and comments are left out', async () => {
    const styles = style('Secret', 'Secret', '<w:rPr><w:vanish/></w:rPr>');
    const runs = [run('a', '<w:vanish/>'), run('b', '<w:rStyle w:val="Secret"/>'), run('c', '<w:vanish w:val="0"/>')];
    expect(await markdownOf(paragraph(`${runs.join('')}<w:r><w:commentReference w:id="0"/></w:r>`), { styles })).toBe(
      'c',
    );
  });

  test('hyphens, symbols, scripts and equations are as a quote has them', async () => {
    const up = '<w:vertAlign w:val="superscript"/>';
    const math = (text: string) => `<m:r><m:t>${text}</m:t></m:r>`;
    const content = [
      '<w:r><w:t>non</w:t><w:noBreakHyphen/><w:t>tox</w:t><w:softHyphen/><w:t>ic</w:t><w:tab/></w:r>',
      '<w:r><w:sym w:font="Symbol" w:char="F0B1"/></w:r>',
      run('m', '<w:rFonts w:ascii="Symbol"/>'),
      ...[run(' 10'), run('1', up), run('.5', up), run(' 2'), run('nd ', up), run('H')],
      ...[run('2', '<w:vertAlign w:val="subscript"/>'), run('O ')],
      `<m:oMath><m:sSup><m:e>${math('r')}</m:e><m:sup>${math('2')}</m:sup></m:sSup>${math('=')}<m:d><m:e><m:f><m:num>${math('1')}</m:num><m:den>${math('2')}</m:den></m:f></m:e></m:d></m:oMath>`,
    ];
    expect(await markdownOf(paragraph(content.join('')))).toBe('non-toxic ±μ 10^{1.5} 2nd H₂O r²=(1/2)');
  });

  test('footnotes and endnotes stand at their marks', async () => {
    const footnotes = [
      paragraph(`<w:r><w:footnoteRef/></w:r>${run(' She wrote:')}`) + plain('Naps] help.', styled('Quote')),
    ];
    const body = paragraph(run('One.') + noteMark(1) + run(' Two.') + noteMark(1, 'endnote') + noteMark(1));
    expect(
      await markdownOf(body, { footnotes, endnotes: [plain('Oak, 3.') + paragraph(noteMark(1, 'endnote'))] }),
    ).toBe('One.^[She wrote: “Naps\\] help.”] Two.^[Oak, 3.]');
  });

  test('whatever signs the author typed stay text', async () => {
    const signs = fc.constantFrom(
      ...'*_[]()@^`\\>#-|~<&;{}.!:'.split(''),
      ' ',
      'a',
      '1',
      '<em>',
      '&amp;',
      '<!--',
      '-->',
    );
    await fc.assert(
      fc.asyncProperty(fc.string({ unit: signs, maxLength: 12 }), async (typed) => {
        const quote = `one ${typed} two`.replace(/\s+/g, ' ');
        const found = await checkQuotations(await markdownOf(plain(`${typed} said “${quote}” ${typed}`)), {});
        expect(found.map((each) => withoutMarkup(each.quote))).toEqual([quote]);
      }),
      { seed: 17, numRuns: 300 },
    );
  });
});

describe('fields', () => {
  test('Zotero’s are citations, with their records', async () => {
    const several = zoteroField(
      [
        { itemData: OAK, locator: '3-4', label: 'page', prefix: '<i>see</i>', suffix: ', my italics' },
        { itemData: ELM, locator: '2', label: 'chapter' },
        { itemData: { ...OAK, title: 'More naps' } },
      ],
      '(see Oak 2019, 3–4, my italics; Elm Trust 2019, ch. 2; Oak 2019b)',
    );
    const named = zoteroField([{ itemData: OAK, locator: 'xii', 'suppress-author': true }], '(2019, xii)');
    const draft = await read(paragraph(run('“Naps” ') + several + noteMark(1)), {
      footnotes: [paragraph(run('Oak ') + named)],
    });
    expect(draft.markdown).toBe(
      '“Naps” [see @Oak2019, pp. 3-4, my italics; @ElmTrust2019, chap. 2; @Oak2019-2]^[Oak [-@Oak2019, p. xii]]',
    );
    expect(draft.records?.Oak2019).toEqual({
      type: 'book',
      title: 'Naps',
      author: OAK.author,
      issued: { 'date-parts': [[2019, 3]] },
    });
  });

  test('the author is shown none of the Markdown', async () => {
    const cited = zoteroField(
      [
        { itemData: OAK, locator: '3' },
        { itemData: OAK, 'suppress-author': true },
      ],
      '3',
    );
    const draft = await read(paragraph(run('2*3 [@me]') + noteMark(1), styled('Quote')), {
      footnotes: [paragraph(cited)],
    });
    expect(shownParagraphs(draft)).toEqual([
      { number: 1, kind: 'quote', text: '2*3 [@me] [Note: (Oak 2019, p. 3; 2019)]' },
    ]);
  });

  test('a quotation in a suffix is prose', async () => {
    const cited = zoteroField([{ itemData: OAK, locator: '3', suffix: 'who says “naps help”' }], 'Oak, 3');
    expect(await markdownOf(paragraph(cited))).toBe('[@Oak2019, p. 3], who says “naps help”');
  });

  test('Mendeley’s are read as Zotero’s are', async () => {
    const json = JSON.stringify({ citationItems: [{ itemData: OAK, locator: '3' }] });
    const tag = `MENDELEY_CITATION_v3_${btoa(json)}`;
    const control = `<w:sdt><w:sdtPr><w:tag w:val="${tag}"/></w:sdtPr><w:sdtContent>${run('[1]')}</w:sdtContent></w:sdt>`;
    expect(await markdownOf(paragraph(field(`ADDIN CSL_CITATION ${json}`, '[1]') + run(' ') + control))).toBe(
      '[@Oak2019, p. 3] [@Oak2019, p. 3]',
    );
  });

  test.each([
    ['a page that was typed over', zoteroField([{ itemData: OAK, locator: '3' }], '(Oak 2019, 4)', '(Oak 2019, 3)')],
    ['no record', zoteroField([{ id: 7 }], '(Oak 2019, 4)')],
    ['broken JSON', field('ADDIN ZOTERO_ITEM CSL_CITATION {"cit}', '(Oak 2019, 4)')],
    ['EndNote’s code', field('ADDIN EN.CITE <EndNote/>', '(Oak 2019, 4)')],
  ])('one with %s is the words that it shows', async (_, content) => {
    expect(await markdownOf(paragraph(content))).toBe('(Oak 2019, 4)');
  });

  test('the bibliography is left out and counted, unless it never ends', async () => {
    const list = paragraph(fieldOpening(' ADDIN ZOTERO_BIBL {} CSL_BIBLIOGRAPHY ') + run('“Naps”')) + plain('“Tides”');
    expect(await read(list + paragraph(fieldSign('end')) + plain('Appendix'))).toMatchObject({
      markdown: 'Appendix',
      lines: [3],
    });
    expect(await markdownOf(list)).toBe('“Naps”\n\n“Tides”');
  });
});

describe('a file that cannot be read says why', () => {
  const good = wordFile(plain('Naps help.'));
  const old = (text: string) => Buffer.concat([Buffer.from('d0cf11e0a1b11ae1', 'hex'), Buffer.from(text, 'utf16le')]);
  const zipOf = (name: string, text = 'x') => zipSync({ [name]: strToU8(text) });

  /** Changes what the directory says of the first part. */
  function stating(zip: Uint8Array, offset: number, value: number) {
    const bytes = Buffer.from(zip);
    bytes.writeUInt32LE(value, bytes.indexOf('PK\x01\x02') + offset);
    return bytes;
  }

  test.each([
    ['a.docx', old('EncryptedPackage'), 'locked with a password'],
    ['a.docx', stating(good, 8, 0x80001), 'locked with a password'],
    ['a.docx', old('WordDocument'), 'old .doc format'],
    ['a.docx', good.subarray(0, 200), 'damaged'],
    ['a.docx', strToU8('Naps'), 'damaged'],
    ['a.docx', new Uint8Array(), 'empty'],
    ['a.docx', wordFile('<w:p>'), 'damaged'],
    ['a.docx', wordFile('<w:p>&undefined;</w:p>'), 'damaged'],
    ['a.docx', wordFile(`${'<w:ins>'.repeat(300)}${'</w:ins>'.repeat(300)}`), 'nested more than 200 deep'],
    ['a.docx', stating(good, 24, 2 ** 31), 'unpacks to more than 100 MiB'],
    ['a.docx', stating(zipOf('word/document.xml', ' '.repeat(100_000)), 24, 500), 'damaged'],
    ['a.odt', zipOf('content.xml'), 'OpenDocument'],
    ['a.pages', zipOf('Index/Document.iwa'), 'Pages document'],
    ['a.zip', zipOf('thesis/main.tex'), 'Unpack it'],
    ['a.xlsx', zipOf('xl/workbook.xml'), 'no Word document'],
    ['a.doc', strToU8('{\\rtf1 Naps}'), 'Rich Text Format'],
    ['a.pdf', strToU8('%PDF-1.7'), 'It is a PDF'],
    ['a.txt', Buffer.from('“Naps”', 'utf16le'), 'not UTF-8'],
    ['a.tex', Buffer.from('für', 'latin1'), 'not UTF-8'],
  ])('%s (%#)', async (name, bytes, cause) => {
    await expect(readDraftFile(bytes, name)).rejects.toMatchObject({
      name: 'Refusal',
      message: expect.stringContaining(cause),
    });
  });

  test('a changed byte never gives anything but a draft or a refusal', async () => {
    await fc.assert(
      fc.asyncProperty(fc.nat(good.length - 1), fc.nat(255), async (place, byte) => {
        const outcome = await readDraftFile(good.with(place, byte), 'a.docx').catch((error) => error);
        expect(outcome.format ?? outcome.name).toMatch(/^(word|Refusal)$/);
      }),
      { seed: 17, numRuns: 300 },
    );
  });
});
