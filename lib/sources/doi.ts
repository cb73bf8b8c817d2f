const DOI = /\b10\.\d{4,9}\/[^\s"]+/;

const count = (text: string, character: string): number => text.split(character).length;

/** Without the escapes of a link or of LaTeX. */
function unwrapped(text: string): string {
  return text
    .replace(/%([2-7][\da-f])/gi, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)))
    .replace(/\\textunderscore ?/g, '_')
    .replace(/\\(?=[_%&#<>])|[{}]/g, '');
}

/** The first DOI in a text, such as `doi:10.1000/x` or a doi.org link, in lower case since DOIs ignore case. */
export function findDoi(text: string): string | undefined {
  const doi = DOI.exec(unwrapped(text))?.[0]
    // An old DOI can end in `#`, so that starts a fragment only where a name follows.
    .replace(/[?&][\w.%-]{1,60}=.*|#[\w:~].*/, '')
    .replace(/[.,;:'”?\]]{1,5}$/, '')
    .toLowerCase();
  return doi?.endsWith(')') && count(doi, ')') > count(doi, '(') ? doi.slice(0, -1) : doi;
}

/** Only where the address names the work. A DOI in a search query or a blog's slug is merely mentioned. */
export function doiInUrl({ hostname, pathname, searchParams }: URL): string | undefined {
  const path = pathname.replace(/%2f/gi, '/');
  const named =
    /(^|\.)doi\.org$/.test(hostname) ||
    /\/(doi(\/[a-z-]+)?|articles?|chapter|book|content(\/pdf)?|abstract|pdf)\/10\./.test(path);
  const written = named ? path : (searchParams.get('doi') ?? (/article/.test(path) ? searchParams.get('id') : null));
  return findDoi(written ?? '')
    ?.replace(/(\.full|\.abstract)?(\.pdf|\.html)?$|\/(full|abstract|e?pdf|html|meta|fulltext\.html)?$/, '')
    .replace(/^(10\.1101\/[\d.]+)v\d+$/, '$1');
}
