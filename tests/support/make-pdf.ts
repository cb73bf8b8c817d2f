import { lockWith } from './lock-pdf';

const literal = (text) =>
  `(${text.replace(/[\\()]/g, '\\$&').replace(/[ﬁﬂ•—–]/g, (sign) => ({ ﬁ: '\\001', ﬂ: '\\002', '•': '\\225', '—': '\\227', '–': '\\226' })[sign])})`;

const FONTS = { roman: 'Times-Roman', bold: 'Times-Bold', code: 'Courier' };
/** These take any character, each one em wide, and have no shapes to draw. */
const WIDE_FONTS = { wide: 'Identity-H', vertical: 'Identity-V' };

/** Text that is placed by hand. `y` counts down from the top of a Letter page; without `x` it follows what came before. */
function draw({ text, x, y, size = 10, font = 'roman', rise = 0, angle = 0 }) {
  const [cos, sin] = [Math.cos, Math.sin].map((ratio) => ratio((angle * Math.PI) / 180).toFixed(4));
  const place = x === undefined ? '' : `${cos} ${sin} ${-sin} ${cos} ${x} ${792 - y} Tm`;
  const shown = font in FONTS ? literal(text) : `<${Buffer.from(text, 'utf16le').swap16().toString('hex')}>`;
  return `/${font} ${size} Tf ${place} ${rise} Ts ${shown} Tj`;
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
  const lock = password && lockWith(password);
  const stream = (number, body, entries = '') =>
    `<< ${entries} /Length ${body.length} >>\nstream\n${lock ? lock.encrypt(number, body) : body}\nendstream`;
  const encoding = '<< /BaseEncoding /WinAnsiEncoding /Differences [1 /fi /fl] >>';
  const fonts = Object.entries(FONTS).map(
    ([name, base]) => `/${name} << /Type /Font /Subtype /Type1 /BaseFont /${base} /Encoding ${encoding} >>`,
  );
  const descriptor = '<< /Type /FontDescriptor /FontName /Wide /Flags 4 >>';
  const system = '<< /Registry (Adobe) /Ordering (Identity) /Supplement 0 >>';
  const glyphs = `<< /Type /Font /Subtype /CIDFontType2 /BaseFont /Wide /CIDSystemInfo ${system} /FontDescriptor ${descriptor} /DW 1000 >>`;
  for (const [name, map] of Object.entries(WIDE_FONTS)) {
    fonts.push(
      `/${name} << /Type /Font /Subtype /Type0 /BaseFont /Wide /Encoding /${map} /DescendantFonts [${glyphs}] /ToUnicode /Identity-H >>`,
    );
  }
  const objects = [
    `<< /Type /Catalog /Pages 2 0 R ${xmp ? '/Metadata 4 0 R' : ''} ${outline.length > 0 ? `/Outlines << /First ${firstEntry} 0 R >>` : ''} ${catalog} >>`,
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
      `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents ${6 + 2 * index} 0 R /Resources << /Font << ${fonts.join(' ')} >> >> ${page} >>`,
      stream(
        6 + 2 * index,
        texts.length > 0 ? `BT\n${texts.flat().map(draw).join('\n')}\nET` : '0.8 g 72 500 400 200 re f',
      ),
    ]),
    ...outline.map(([title, number], index) => {
      const next = index + 1 < outline.length ? `/Next ${firstEntry + index + 1} 0 R` : '';
      return `<< /Title ${literal(title)} /Dest [${3 + 2 * number} 0 R /Fit] ${next} >>`;
    }),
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
