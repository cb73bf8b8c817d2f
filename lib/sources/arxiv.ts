import type { Csl } from '@/lib/model/source';

const ID = String.raw`(\d{4}\.\d{4,5}|[a-z-]+(?:\.[A-Z]{2})?/\d{7})(v\d+)?`;
const IN_URL = new RegExp(
  String.raw`^https?://(?:[\w.]+\.)?(?:arxiv|ar5iv)\.org/(?:abs|pdf|html|format)/${ID}(?:\.pdf)?(?:[/?#]|$)`,
);
const IN_DOI = new RegExp(String.raw`^10\.48550/arxiv\.${ID}$`, 'i');

interface ArxivPaper {
  id: string;
  /** Such as "v2". */
  version?: string;
}

/** The paper that an arXiv address or an arXiv DOI names. */
export function arxivPaper(urlOrDoi: string): ArxivPaper | undefined {
  const [, id, version] = IN_URL.exec(urlOrDoi) ?? IN_DOI.exec(urlOrDoi) ?? [];
  return id ? { id: id.replace(/\.[a-z]{2}\//i, '/'), version } : undefined;
}

/** How a preprint there is cited. */
export function arxivVariables(urlOrDoi: string): Partial<Csl> {
  const { id } = arxivPaper(urlOrDoi) ?? {};
  return id ? { type: 'article', publisher: 'arXiv', number: `arXiv:${id}`, URL: `https://arxiv.org/abs/${id}` } : {};
}
