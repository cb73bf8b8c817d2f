import fc from 'fast-check';
import { expect, test } from 'vitest';
import { pageKey, plainUrl } from '@/lib/model/page-key';
import { doiInUrl, findDoi } from '@/lib/sources/doi';
import { proxyClaimOf } from '@/lib/sources/proxy';

test.each([
  ['https://example.org/post?utm_source=x&id=1&fbclid=y#methods', 'https://example.org/post?id=1'],
  ['https://example.org/post#:~:text=naps', 'https://example.org/post'],
  ['https://example.org/app#/paper/1:~:text=naps', 'https://example.org/app#/paper/1'],
  ['https://user:secret@example.org/a;jsessionid=1?q=a%20b', 'https://example.org/a?q=a%20b'],
  ['https://www-jstor-org.ezproxy.example.edu/stable/1', 'https://www-jstor-org.ezproxy.example.edu/stable/1'],
  ['not a link', 'not a link'],
])('%s is cited as %s', (url, plain) => expect(plainUrl(url)).toBe(plain));

test.each([
  ['https://www-jstor-org.ezproxy.example.edu/stable/1', 'ezproxy.example.edu', 'https://www.jstor.org/stable/1'],
  [
    'http://www.jstor.org.proxy.lib.example.edu:2048/stable/1',
    'proxy.lib.example.edu',
    'http://www.jstor.org/stable/1',
  ],
  ['https://doi-org.example.idm.oclc.org/10.1000/a', 'example.idm.oclc.org', 'https://doi.org/10.1000/a'],
  [
    'https://login.ezproxy.example.edu/login?url=https://example.org/a?b=1&c=2',
    'ezproxy.example.edu',
    'https://example.org/a?b=1&c=2',
  ],
  ['https://beck-online.beck.de.ezproxy.example.edu/a', 'ezproxy.example.edu', 'https://beck-online.beck.de/a'],
  ['https://beck-online-beck-de.ezproxy.example.edu/a', 'ezproxy.example.edu', 'https://beck-online.beck.de/a'],
  [
    'https://my--journal-example-org.libproxy.example.edu/a',
    'libproxy.example.edu',
    'https://my-journal.example.org/a',
  ],
  // One publisher behind a proxy cannot speak for another.
  [
    'https://a-org.ezproxy.example.edu/login?url=https://b.org/',
    'ezproxy.example.edu',
    'https://a.org/login?url=https://b.org/',
  ],
])('%s says that it comes through %s', (address, proxy, url) => expect(proxyClaimOf(address)).toEqual({ proxy, url }));

test.each(['https://beck-online.beck.de/a', 'https://user-guide.proxy.example.com/a', 'not a link'])(
  '%s names no proxy',
  (address) => expect(proxyClaimOf(address)).toBeUndefined(),
);

test('two sections of one document are two pages, so neither misses the highlights of the other', () => {
  const section = (number) => pageKey(`https://example.org/view.php?id=7&section=${number}`);
  expect(section('1.2')).not.toBe(section('1.3'));
  expect(section('1.2')).toBe(pageKey('https://example.org/view.php?section=1.2&id=7'));
});

test('the key of a page key is itself', () => {
  const urls = fc.webUrl({ withFragments: true, withQueryParameters: true });
  fc.assert(
    fc.property(urls, (url) => pageKey(pageKey(url)) === pageKey(url)),
    { seed: 1 },
  );
});

test.each([
  ['https://doi.org/10.1000/ABC%2Fd', '10.1000/abc/d'],
  ['https://example.org/doi/epdf/10.1000/abc', '10.1000/abc'],
  ['https://example.org/content/pdf/10.1000/abc.pdf', '10.1000/abc'],
  ['https://example.org/articles/10.1000/abc/full', '10.1000/abc'],
  ['https://example.org/content/10.1101/2020.01.01.123v2.full', '10.1101/2020.01.01.123'],
  ['https://example.org/article/file?id=10.1000/abc&type=printable', '10.1000/abc'],
  ['https://example.org/search?q=10.1000/abc', undefined],
])('%s names the DOI %s', (url, doi) => expect(doiInUrl(new URL(url))).toBe(doi));

test('a DOI keeps its own brackets and loses those of its sentence', () => {
  expect(findDoi('(doi:10.1000/S01(20)3).')).toBe('10.1000/s01(20)3');
});
