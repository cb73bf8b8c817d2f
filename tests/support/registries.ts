// A stand-in for Crossref's REST API and for content negotiation at doi.org, after their documentation.

/** A journal article as Crossref has it. */
export const crossrefWork = (DOI, more = {}) => ({
  DOI,
  type: 'journal-article',
  title: ['Naps improve recall in <i>Homo sapiens</i>'],
  author: [
    { family: 'Author', given: 'Ann', sequence: 'first', affiliation: [] },
    { name: 'Sleep Consortium', sequence: 'additional' },
  ],
  'container-title': ['Sleep &amp; Memory'],
  publisher: 'Example Press',
  issued: { 'date-parts': [[2020, 3]] },
  volume: '7',
  page: '12-19',
  ...more,
});

export const RETRACTION = {
  'updated-by': [
    { type: 'retraction', DOI: '10.1000/notice', source: 'publisher', updated: { 'date-parts': [[2023, 5, 2]] } },
    {
      type: 'retraction',
      DOI: '10.1000/notice',
      source: 'retraction-watch',
      updated: { 'date-parts': [[2023, 5, 2]] },
    },
  ],
};

export class Registries {
  crossref = [];
  /** CSL-JSON items of the other agencies. */
  others = [];
  /** Each answers one request in place of the registry. `null` drops the connection. */
  mishaps = [];
  asked = [];

  answer(address, accept) {
    this.asked.push(decodeURIComponent(address));
    if (this.mishaps.length > 0) return this.mishaps.shift();
    const { host, pathname, searchParams } = new URL(address);
    const doi = decodeURIComponent(pathname.replace(/^\/(works\/)?/, ''));
    const among = (works) => works.find(({ DOI }) => DOI.toLowerCase() === doi.toLowerCase());
    const headers = { 'x-rate-limit-limit': '1000', 'x-rate-limit-interval': '1s' };
    const missing = { status: 404, headers, body: 'Resource not found.' };
    if (host === 'doi.org')
      return accept === 'application/vnd.citationstyles.csl+json' && among(this.others)
        ? { status: 200, headers, body: JSON.stringify(among(this.others)) }
        : missing;
    // A search always finds something.
    const message = searchParams.has('query.bibliographic') ? { items: this.crossref } : among(this.crossref);
    return message ? { status: 200, headers, body: JSON.stringify({ status: 'ok', message }) } : missing;
  }

  fetch = async (address, { headers }) => {
    const answer = this.answer(address, headers.accept);
    if (!answer) throw new TypeError('Failed to fetch');
    return new Response(answer.body, answer);
  };

  serveTo(context) {
    return context.route(/^https:\/\/(api\.crossref|doi)\.org\//, (route) => {
      const answer = this.answer(route.request().url(), route.request().headers().accept);
      return answer ? route.fulfill(answer) : route.abort();
    });
  }
}
