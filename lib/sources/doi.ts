const DOI = /\b10\.\d{4,9}\/[^\s"]+/;

const count = (text: string, character: string): number => text.split(character).length;

/** The first DOI in a text, such as `doi:10.1000/x` or a doi.org link, in lower case since DOIs ignore case. */
export function findDoi(text: string): string | undefined {
  const doi = DOI.exec(text.replace(/%2f/gi, '/').replace(/%28/g, '(').replace(/%29/g, ')'))?.[0]
    .replace(/[.,;:'”\]]{1,5}$/, '')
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
