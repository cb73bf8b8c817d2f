import { expect } from '@playwright/test';
import { capture, test } from '../support/argus';
import { ARTICLE, SENTENCES } from '../support/site';

const PAPER = `${ARTICLE}<meta name=citation_title content="On naps"><meta name=citation_author content="Author, Ann">
  <meta name=citation_date content=2020><meta name=citation_doi content=10.1000/naps>`;

const CROSSREF = {
  message: {
    type: 'journal-article',
    title: ['Naps in <i>Homo sapiens</i>'],
    author: [{ family: 'Author', given: 'Ann', sequence: 'first' }, { name: 'Sleep Consortium' }],
    'container-title': ['Sleep &amp; Memory'],
    issued: { 'date-parts': [[2020, 3]] },
    volume: '7',
  },
};

test('a card names its source, shows the quote in context, and copies it with a citation', async ({ argus }) => {
  await capture(await argus.open(PAPER), SENTENCES.mood);
  const panel = await argus.panel();
  const card = panel.getByRole('article');
  await expect(card.locator('footer')).toContainText('WEBAuthor, 2020');

  await card.getByRole('button', { name: 'Show context' }).click();
  await expect(card.getByRole('blockquote')).toHaveText(`On naps${Object.values(SENTENCES).join(' ')}`);
  await expect(card.getByRole('mark')).toHaveText(SENTENCES.mood);

  await card.getByRole('button', { name: 'More actions' }).click();
  await panel.getByRole('menuitem', { name: 'Copy with citation' }).click();
  await expect(panel.getByText('Copied with citation')).toBeVisible();
  const editor = await argus.open('<textarea autofocus></textarea>', { path: '/editor' });
  await editor.locator('textarea').press('Control+v');
  await expect(editor.locator('textarea')).toHaveValue(
    `“${SENTENCES.mood}”\n— Author, 2020, On naps, https://doi.org/10.1000/naps`,
  );
});

test('sources are listed, corrected, looked up, merged and split', async ({ argus }) => {
  const view = await argus.screen('workspace.html#sources');
  const asked = [];
  const answers = [{ status: 404 }, { json: CROSSREF }];
  await argus.context.route('https://api.crossref.org/**', (route) => {
    asked.push(route.request().url());
    return route.fulfill(answers.shift());
  });
  await expect(view.getByText('No sources in this session')).toBeVisible();

  // Playwright shows every tab at once, so the test says when this one is behind another.
  const hideView = (hidden) =>
    view.evaluate((value) => {
      Object.defineProperty(document, 'hidden', { value, configurable: true });
      document.dispatchEvent(new Event('visibilitychange'));
    }, hidden);
  await hideView(true);
  const paper = await argus.open(PAPER);
  await capture(paper, SENTENCES.recall);
  await capture(paper, SENTENCES.sample, 'red');
  await capture(await argus.open(ARTICLE.replaceAll('On naps', 'A copy'), { path: '/copy' }), SENTENCES.mood);
  await view.bringToFront();
  await expect(view.getByText('No sources in this session')).toBeVisible();
  await hideView(false);
  const rows = view.getByRole('region', { name: 'Sources' }).getByRole('link');
  const details = view.getByRole('region', { name: 'Source details' });
  const click = (name) => view.getByRole('button', { name, exact: true }).click();
  await expect(rows).toHaveText([/A copy/, /On naps.*WEB.*Author, 2020.*Supports: 1.*: 1/]);
  await rows.first().press('ArrowDown');
  await view.keyboard.press('Enter');
  await expect(details.getByRole('article')).toHaveCount(2);

  await click('Correct');
  await view.getByLabel('Title', { exact: true }).fill('On naps, corrected');
  await view.getByLabel('Date').fill('soon');
  await click('Save');
  await expect(view.getByRole('alert')).toContainText('Write the date as');
  await view.getByLabel('Date').fill('2020');
  await click('Save');
  await expect(details.getByRole('heading', { level: 2 })).toHaveText('On naps, corrected');

  expect(asked).toEqual([]);
  await click('Look up by DOI');
  await expect(view.getByText('Crossref does not know this DOI')).toBeVisible();
  await click('Look up by DOI');
  await expect(details).toContainText(/On naps, corrected.*Author, Ann; Sleep Consortium.*2020-03.*Sleep & Memory/);
  expect(asked).toEqual(Array(2).fill('https://api.crossref.org/works/10.1000%2Fnaps'));

  await click('Private note');
  await details.getByRole('textbox', { name: 'Private note' }).fill('Small sample');
  await expect.poll(() => argus.rows('privateNotes')).toMatchObject([{ text: 'Small sample' }]);

  await click('Merge');
  await view.getByRole('checkbox', { name: 'A copy' }).check();
  await click('Merge 2 sources');
  await expect(rows).toHaveCount(1);
  await expect(details.getByRole('article')).toHaveCount(3);

  await details.getByRole('listitem').filter({ hasText: '/copy' }).getByRole('button', { name: 'Split off' }).click();
  await expect(rows).toHaveText([/A copy/, /On naps, corrected/]);
  await view.getByRole('searchbox').fill('author 2020');
  await expect(rows).toHaveText([/On naps, corrected/]);
  await click('Undo');
  await expect(details.getByRole('article')).toHaveCount(3);
});
