import { expect } from '@playwright/test';
import { capture, test } from '../support/argus';
import { keptPdfs } from '../support/copies';
import { column, makePdf } from '../support/make-pdf';
import { captureInPdf, readerIn, servePdf } from '../support/pdf-reader';
import { crossrefWork, RETRACTION, Registries } from '../support/registries';
import { ARTICLE, SENTENCES } from '../support/site';

const PAPER = `${ARTICLE}<meta name=citation_title content="On naps"><meta name=citation_author content="Author, Ann">
  <meta name=citation_date content=2020><meta name=citation_doi content=10.1000/naps>`;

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
  await expect(editor.locator('textarea')).toHaveValue(`“${SENTENCES.mood}” (Author, 2020)`);
});

test('sources are listed, corrected, looked up, merged and split', async ({ argus }) => {
  const view = await argus.screen('workspace.html#sources');
  const registries = new Registries();
  await registries.serveTo(argus.context);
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
  await expect(rows).toHaveText([/A copy/, /On naps.*WEB.*Author, 2020.*Supporting: 1.*: 1/]);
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

  expect(registries.asked).toEqual([]);
  await click('Look up');
  await expect(view.getByText('No registry has this work under that DOI')).toBeVisible();
  registries.crossref = [crossrefWork('10.1000/naps', { title: ['On naps'] })];
  await click('Look up');
  await expect(details).toContainText(/On naps, corrected.*Author, Ann; Sleep Consortium.*2020-03.*Sleep & Memory/);
  await expect(details.getByRole('article').first()).toContainText('On naps, corrected');

  await click('Private note');
  await details.getByRole('textbox', { name: 'Private note' }).fill('Small sample');
  await expect.poll(() => argus.rows('privateNotes')).toMatchObject([{ text: 'Small sample' }]);

  await click('Merge');
  await view.getByRole('checkbox', { name: 'A copy' }).check();
  await expect(view.getByRole('region', { name: 'After the merge' })).toContainText(
    /On naps, corrected.*Sleep & Memory/,
  );
  await click('Merge 2 sources');
  await expect(rows).toHaveCount(1);
  await expect(details.getByRole('heading', { name: '3 captures' })).toBeVisible();

  await details.getByRole('listitem').filter({ hasText: 'A copy' }).getByRole('button', { name: 'Split off' }).click();
  await expect(rows).toHaveText([/A copy/, /On naps, corrected/]);
  await view.getByRole('searchbox').fill('author 2020');
  await expect(rows).toHaveText([/On naps, corrected/]);
  await click('Undo');
  await expect(details.getByRole('heading', { name: '3 captures' })).toBeVisible();
});

const paper = (name, title) =>
  `${ARTICLE.replaceAll('On naps', title)}<meta name=citation_title content="${title}">
  <meta name=citation_author content="Author, Ann"><meta name=citation_doi content=10.1000/${name}>`;

test('nothing is looked up until the user agrees, and then each paper is, also one that had to wait', async ({
  launch,
}) => {
  const argus = await launch({ host: true });
  const registries = new Registries();
  registries.crossref = [
    crossrefWork('10.1000/a', { title: ['Naps'], ...RETRACTION }),
    crossrefWork('10.1000/b', { title: ['Mood'] }),
  ];
  await registries.serveTo(argus.context);
  const panel = await argus.panel();
  const question = panel.getByRole('region', { name: 'Looking up papers' });
  await capture(await argus.open(ARTICLE), SENTENCES.night);
  await expect(panel.getByRole('article')).toHaveCount(1);
  await expect(question).toBeHidden();

  await capture(await argus.open(paper('a', 'Naps'), { path: '/a' }), SENTENCES.recall);
  await expect(question).toContainText('No quote, note or address is sent');
  expect(registries.asked).toEqual([]);
  await question.getByRole('button', { name: 'Look them up' }).click();
  await expect(panel.getByRole('article').first()).toContainText(/Retracted.*Author & Sleep Consortium, 2020/);
  const retraction = panel.getByRole('region', { name: 'Retraction' });
  await expect(retraction).toContainText('2020: Naps');
  await retraction.getByRole('button', { name: 'Dismiss' }).click();
  await expect(retraction).toBeHidden();

  registries.mishaps = [null];
  await capture(await argus.open(paper('b', 'Mood'), { path: '/b' }), SENTENCES.mood);
  const view = await argus.screen('workspace.html#sources');
  await expect(view.getByText('Crossref could not be reached. 1 look-up waits.')).toBeVisible();
  await view.getByRole('button', { name: 'Try now' }).click();
  await expect(view.getByRole('link', { name: /Mood.*Confirmed by the DOI registry/ })).toBeVisible();
  expect(registries.asked).toEqual(['a', 'b', 'b'].map((name) => `https://api.crossref.org/works/10.1000/${name}`));

  await expect
    .poll(async () => (await argus.run('export', '--format', 'bibtex')).stderr)
    .toContain('Of 3 sources: 1 unconfirmed, 1 incomplete, 1 retracted');
  await expect
    .poll(async () => (await argus.rows('sources')).map(({ keyExported }) => keyExported))
    .toEqual([true, true, true]);
});

test('the records that need a look are worked through by keyboard, beside their first page', async ({ argus }) => {
  const pdf = makePdf([
    [column(['A study of naps at work'], { size: 20 }), column([SENTENCES.recall, SENTENCES.mood], { y: 300 })],
  ]);
  const tab = await argus.visit(servePdf(argus, '/naps.pdf', pdf));
  await captureInPdf(tab, await readerIn(tab), ['Naps improved', 'age group.']);
  await expect.poll(() => keptPdfs(argus)).toHaveLength(1);
  await capture(await argus.open(PAPER), SENTENCES.mood);

  const view = await argus.screen('workspace.html#sources');
  await view.getByRole('button', { name: 'Needs a look 2' }).click();
  await expect(view.getByRole('img', { name: 'Page 1 of the file' })).toBeVisible();
  await view.keyboard.press('ArrowDown');
  await expect(view.getByRole('form', { name: 'Record of On naps' })).toBeFocused();
  await view.keyboard.press('k');
  await expect(view.getByRole('form', { name: 'Record of A study of naps at work' })).toBeFocused();
  await view.keyboard.press('e');
  await view.keyboard.type('Writer, Bo');
  await view.getByLabel('Date').fill('2020-13-45');
  await view.keyboard.press('Enter');
  await expect(view.getByRole('alert')).toContainText('“2020-13-45” is no date');
  await expect
    .poll(async () => (await argus.rows('sources')).flatMap(({ corrected = [] }) => corrected))
    .toEqual(['author']);
  await view.getByLabel('Date').fill('2020');
  await view.keyboard.press('Enter');
  await expect(view.getByRole('form', { name: 'Record of A study of naps at work' })).toBeFocused();
  await view.keyboard.press('Enter');

  await expect(view.getByRole('form', { name: 'Record of On naps' })).toBeFocused();
  await expect(view.getByText('1 left')).toBeVisible();
  await view.keyboard.press('Enter');
  await expect(view.getByText('Every record is confirmed')).toBeVisible();
  expect((await argus.rows('sources')).find(({ kind }) => kind === 'pdf').csl).toMatchObject({
    author: [{ family: 'Writer', given: 'Bo' }],
    issued: { 'date-parts': [[2020]] },
  });
  await view.getByRole('button', { name: 'Undo' }).click();
  await expect(view.getByText('1 left')).toBeVisible();
});
