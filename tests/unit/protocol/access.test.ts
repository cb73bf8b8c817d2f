import { expect, test } from 'vitest';
import { decideAccess } from '@/lib/protocol/access';

const rules = { port: 9000, allowedOrigins: ['HTTPS://Board.example:443/', 'null', '*'], requireToken: false };

test.each([
  [{}, 'everything', 'everything'],
  [{ host: '127.0.0.1:9000' }, 'everything', 'everything'],
  [{ host: '[::1]:9000' }, 'everything', 'everything'],
  [{ host: undefined }, 'refused', 'refused'],
  [{ host: 'site.example:9000' }, 'refused', 'refused'],
  [{ host: 'localhost.site.example' }, 'refused', 'refused'],
  [{ origin: 'http://localhost:9000' }, 'board', 'board'],
  [{ origin: 'http://127.0.0.1:9000', fetchSite: 'same-origin' }, 'board', 'board'],
  [{ origin: 'https://board.example' }, 'board', 'board'],
  [{ origin: 'https://board.example', fetchSite: 'cross-site' }, 'board', 'refused'],
  [{ origin: 'https://board.example.site.example' }, 'refused', 'refused'],
  [{ origin: 'http://localhost:3000' }, 'refused', 'refused'],
  [{ origin: '' }, 'refused', 'refused'],
  [{ origin: '*' }, 'refused', 'refused'],
  [{ origin: 'null' }, 'waits', 'refused'],
  [{ origin: 'null', isPaired: true }, 'board', 'refused'],
  [{ origin: 'https://site.example', isPaired: true }, 'refused', 'refused'],
  [{ fetchSite: 'none' }, 'everything', 'everything'],
  [{ fetchSite: 'cross-site' }, 'everything', 'refused'],
  [{ fetchSite: 'same-site' }, 'everything', 'refused'],
])('%j: the socket gives %s, and the export %s', (headers, socket, download) => {
  const decide = (showsToken, requireToken) =>
    ['socket', 'export'].map((wants) =>
      decideAccess({ wants, host: 'localhost:9000', showsToken, ...headers }, { ...rules, requireToken }),
    );
  expect(decide(false, false)).toEqual([socket, download]);
  expect(decide(true, true)).toEqual([socket, download]);
  expect(decide(false, true)).toEqual(['refused', 'refused']);
});
