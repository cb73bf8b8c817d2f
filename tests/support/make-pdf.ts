import { lockWith } from './lock-pdf';

const literal = (text) =>
  `(${text.replace(/[\\()]/g, '\\$&').replace(/[ﬁﬂ•—–]/g, (sign) => ({ ﬁ: '\\001', ﬂ: '\\002', '•': '\\225', '—': '\\227', '–': '\\226' })[sign])})`;

const FONTS = { roman: 'Times-Roman', bold: 'Times-Bold', code: 'Courier' };
/** These take any character, each one em wide, and have no shapes to draw. */
const WIDE_FONTS = { wide: 'Identity-H', vertical: 'Identity-V' };

/**
 * Fonts whose tables are wrong, as publishers' are. Each character that a test writes has the code that draws it, and
 * what the font lists it as. `signs` tells only by its shapes, and `named` also by its glyphs' names.
 */
const ODD_FONTS = {
  signs: {
    base: '/BaseFont /Symbol',
    glyphs: {
      '−': [0x2d, '2'],
      '+': [0x2b, 'þ'],
      '°': [0xb0, '8'],
      '±': [0xb1, '˘'],
      '×': [0xb4, 'ˆ'],
      '≤': [0xa3, '\n'],
      '≥': [0xb3, '$'],
      μ: [0x6d, 'm'],
      β: [0x62, 'b'],
      ℵ: [0xc0, '\ue001'],
    },
  },
  named: {
    base: '/BaseFont /Helvetica /Encoding << /Differences [1 /minus /plus /degree /fl /hyphen] >>',
    glyphs: { '−': [1, '\0'], '+': [2, 'þ'], '°': [3, '\u000e'], ﬂ: [4, '\ue104'], '-': [5, '\u00ad'] },
  },
};

const hex = (code, digits) => code.toString(16).padStart(digits, '0');
const rectangle = ([x, y, width, height]) => `${x} ${792 - y - height} ${width} ${height} re`;

function shown(text, font) {
  if (font in FONTS) return literal(text);
  if (font in ODD_FONTS)
    return `<${[...text].map((sign) => hex(ODD_FONTS[font].glyphs[sign]?.[0] ?? sign.charCodeAt(0), 2)).join('')}>`;
  return `<${Buffer.from(text, 'utf16le').swap16().toString('hex')}>`;
}

/**
 * Text that is placed by hand. `y` counts down from the top of a Letter page; without `x` it follows what came before.
 * `gap` widens its spaces, and `scale` sizes it with no change of font. `tag` is its element in a tagged PDF, and `clip` the box outside which it is cropped away. In place of text there can
 * be a `rule` (x, y, width), a tinted `box` or a `link` (x, y, width, height).
 */
function draw(
  { text, x, y, size = 10, font = 'roman', rise = 0, angle = 0, gap = 0, scale = 1, tag, clip, rule, box, link },
  index,
) {
  if (link) return '';
  if (rule || box) return `ET q ${rule ? 0 : 0.9} g ${rectangle(box ?? [...rule, 0.5])} f Q BT`;
  const [cos, sin] = [Math.cos, Math.sin].map((ratio) => (scale * ratio((angle * Math.PI) / 180)).toFixed(4));
  const place = x === undefined ? '' : `${cos} ${sin} ${-sin} ${cos} ${x} ${792 - y} Tm`;
  const drawn = `/${font} ${size} Tf ${place} ${rise} Ts ${gap} Tw ${shown(text, font)} Tj`;
  if (clip) return `ET q ${rectangle(clip)} W n BT ${drawn} ET Q BT`;
  return tag ? `/${tag} << /MCID ${index} >> BDC ${drawn} EMC` : drawn;
}

function linksOf(parts) {
  const links = parts.flatMap(({ link }) => (link ? [link] : []));
  const boxes = links.map(([x, y, width, height]) => [x, 792 - y - height, x + width, 792 - y].join(' '));
  const action = '/A << /S /URI /URI (https://example.org/cited) >>';
  return links.length > 0
    ? `/Annots [${boxes.map((box) => `<< /Subtype /Link /Rect [${box}] /Border [0 0 0] ${action} >>`).join(' ')}]`
    : '';
}

function toUnicode(glyphs) {
  const pairs = Object.values(glyphs).map(([code, listed]) => `<${hex(code, 2)}> <${hex(listed.charCodeAt(0), 4)}>`);
  return `begincmap 1 begincodespacerange <00> <ff> endcodespacerange ${pairs.length} beginbfchar ${pairs.join(' ')} endbfchar endcmap`;
}

/** The objects of a structure tree from number `root` on, with one element for each tagged text. */
function structureOf(pages, root) {
  const tagged = pages.flatMap((parts, page) =>
    parts.flatMap(({ tag }, id) => (tag && tag !== 'Artifact' ? { tag, id, page } : [])),
  );
  const reference = (element) => (element ? `${root + 1 + tagged.indexOf(element)} 0 R` : 'null');
  const parents = pages.map(
    (parts, page) =>
      `${page} [${parts.map((_, id) => reference(tagged.find((each) => each.page === page && each.id === id))).join(' ')}]`,
  );
  if (tagged.length === 0) return [];
  return [
    `<< /Type /StructTreeRoot /K [${tagged.map(reference).join(' ')}] /ParentTree << /Nums [${parents.join(' ')}] >> >>`,
    ...tagged.map(
      ({ tag, id, page }) => `<< /Type /StructElem /S /${tag} /P ${root} 0 R /Pg ${5 + 2 * page} 0 R /K ${id} >>`,
    ),
  ];
}

/** Lines one under another. A line is a string, or a list of strings and `{ text, size, rise }`. */
export function column(lines, { x = 72, y = 120, leading = 12, ...style } = {}) {
  return lines.flatMap((line, row) =>
    [line]
      .flat()
      .flatMap((part, index) =>
        part === ''
          ? []
          : { ...style, ...(index === 0 && { x, y: y + row * leading }), ...(part.text ? part : { text: part }) },
      ),
  );
}

/** A PDF of `pages`, each a list of what `column` gives. `catalog` and `page` add entries to those dictionaries. */
export function makePdf(pages, { info = {}, xmp, catalog = '', page = '', trailer = '', password, outline = [] } = {}) {
  const firstEntry = 5 + 2 * pages.length;
  const firstTable = firstEntry + outline.length;
  const root = firstTable + Object.keys(ODD_FONTS).length;
  const parts = pages.map((texts) => texts.flat());
  const structure = structureOf(parts, root);
  const tags = structure.length > 0 ? `/MarkInfo << /Marked true >> /StructTreeRoot ${root} 0 R` : '';
  const lock = password && lockWith(password);
  const stream = (number, body, entries = '') =>
    `<< ${entries} /Length ${body.length} >>\nstream\n${lock ? lock.encrypt(number, body) : body}\nendstream`;
  const encoding = '<< /BaseEncoding /WinAnsiEncoding /Differences [1 /fi /fl] >>';
  const fonts = Object.entries(FONTS).map(
    ([name, base]) => `/${name} << /Type /Font /Subtype /Type1 /BaseFont /${base} /Encoding ${encoding} >>`,
  );
  for (const [index, [name, { base }]] of Object.entries(ODD_FONTS).entries())
    fonts.push(`/${name} << /Type /Font /Subtype /Type1 ${base} /ToUnicode ${firstTable + index} 0 R >>`);
  const descriptor = '<< /Type /FontDescriptor /FontName /Wide /Flags 4 >>';
  const system = '<< /Registry (Adobe) /Ordering (Identity) /Supplement 0 >>';
  const glyphs = `<< /Type /Font /Subtype /CIDFontType2 /BaseFont /Wide /CIDSystemInfo ${system} /FontDescriptor ${descriptor} /DW 1000 >>`;
  for (const [name, map] of Object.entries(WIDE_FONTS)) {
    fonts.push(
      `/${name} << /Type /Font /Subtype /Type0 /BaseFont /Wide /Encoding /${map} /DescendantFonts [${glyphs}] /ToUnicode /Identity-H >>`,
    );
  }
  const objects = [
    `<< /Type /Catalog /Pages 2 0 R ${xmp ? '/Metadata 4 0 R' : ''} ${outline.length > 0 ? `/Outlines << /First ${firstEntry} 0 R >>` : ''} ${tags} ${catalog} >>`,
    `<< /Type /Pages /Count ${pages.length} /Kids [${pages.map((_, index) => `${5 + 2 * index} 0 R`).join(' ')}] >>`,
    `<< ${Object.entries(info)
      .map(([name, value]) => `/${name} ${literal(value)}`)
      .join(' ')} >>`,
    stream(
      4,
      `<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF><rdf:Description>${xmp}</rdf:Description></rdf:RDF></x:xmpmeta>`,
      '/Type /Metadata /Subtype /XML',
    ),
    ...pages.flatMap((texts, index) => [
      `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents ${6 + 2 * index} 0 R /Resources << /Font << ${fonts.join(' ')} >> >> /StructParents ${index} ${linksOf(parts[index])} ${page} >>`,
      stream(
        6 + 2 * index,
        texts.length > 0 ? `BT\n${texts.flat().map(draw).join('\n')}\nET` : '0.8 g 72 500 400 200 re f',
      ),
    ]),
    ...outline.map(([title, number], index) => {
      const next = index + 1 < outline.length ? `/Next ${firstEntry + index + 1} 0 R` : '';
      return `<< /Title ${literal(title)} /Dest [${3 + 2 * number} 0 R /Fit] ${next} >>`;
    }),
    ...Object.values(ODD_FONTS).map(({ glyphs }, index) => stream(firstTable + index, toUnicode(glyphs))),
    ...structure,
  ];
  let file = '%PDF-1.7\n';
  const offsets = objects.map((object, index) => {
    const offset = file.length;
    file += `${index + 1} 0 obj\n${object}\nendobj\n`;
    return `${String(offset).padStart(10, '0')} 00000 n \n`;
  });
  const size = objects.length + 1;
  file += `xref\n0 ${size}\n0000000000 65535 f \n${offsets.join('')}trailer\n<< /Size ${size} /Root 1 0 R /Info 3 0 R ${lock?.trailer ?? trailer} >>\nstartxref\n${file.length}\n%%EOF\n`;
  return Buffer.from(file, 'latin1');
}
