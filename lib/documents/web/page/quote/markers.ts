const NAMED_MARKERS = [
  '[role="doc-noteref"]',
  '[role="doc-backlink"]',
  '[data-footnote-ref]',
  '[data-footnote-backref]',
  'sup.reference',
  'sup.noprint',
  '.mw-editsection',
  '.mw-cite-backlink',
  '.ltx_note',
  '.sidenote',
].join();

const NOTE_NAME = /foot-?note|end-?note|note-?ref|fn-?ref|citation|\b(fn|xref|bibr|cite)\b/i;
const LINK_TO_NOTE = 'a[href*="#"], a:not([href]), button, [role="button"]';
const MARK = String.raw`(?:\d{1,4}[a-z]?|[a-z]|[ivx]{2,5}|[*†‡§¶]{1,3})`;
const MARKS = new RegExp(String.raw`^[[(]?(?:(?:note|nb|n) )?${MARK}(?:[\])]?[\s,;–-]+[[(]?${MARK})*[\])]?,?$`, 'i');

const LONGEST_MARKER = 60;

const namesANote = (element: Element): boolean => NOTE_NAME.test(`${element.getAttribute('class')} ${element.id}`);

function isRaisedMarker(element: Element, text: string): boolean {
  if (/^\[[^\]]+\]$/.test(text)) return true;
  // Some journals raise each number, and each comma between them, on its own.
  if (/^[,–-]$/.test(text)) {
    const previous = element.previousSibling;
    return previous instanceof Element && previous.matches(`a, :has(${LINK_TO_NOTE})`);
  }
  if (!MARKS.test(text)) return false;
  const parent = element.parentElement;
  const isAllOfALink = parent?.matches(LINK_TO_NOTE) === true && parent.textContent.trim() === text;
  return namesANote(element) || isAllOfALink || element.querySelector(LINK_TO_NOTE) !== null;
}

/**
 * Whether an element only points elsewhere: a footnote mark, or a heading's permalink. A raised number with no sign
 * of being one is an exponent, and a citation on the baseline ("as shown in [3]") is part of its sentence.
 */
export function isNoteMarker(element: Element, raised: boolean): boolean {
  if (element.hasAttributes() && element.matches(NAMED_MARKERS)) return true;
  if (!raised && element.localName !== 'a') return false;
  const text = element.textContent.trim();
  if (text.length > LONGEST_MARKER) return false;
  if (raised) return isRaisedMarker(element, text);
  if (!element.matches('[href*="#"]')) return false;
  return (
    /^(?:[#¶§🔗]|↩\ufe0e?)$/u.test(text) ||
    (MARKS.test(text) && /foot-?note|note-?ref|fn-?ref/i.test(`${element.className} ${element.id}`))
  );
}
