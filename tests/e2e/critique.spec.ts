import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { capture } from '../support/argus';
import { ANSWER, CHAT_SAMPLES, CRITIQUE, chatPage, QUESTION, STRICT_CSP } from '../support/chat-pages';
import { painted, paintedPoint } from '../support/highlights';
import { column, makePdf } from '../support/make-pdf';
import { setUpModels, test } from '../support/model-server/set-up';
import { readerIn, servePdf } from '../support/pdf-reader';
import { select } from '../support/reading';
import { ARTICLE, SENTENCES } from '../support/site';
import { PRIVATE_MARKER, stock } from '../support/stock';

const TRIAL = 'Naps improved recall by 12% in adults, and not at all in children.';
const NOTHING = { findings: [], concepts: [], relations: [] };
const comparesLibrary = ({ system }) => system.includes('quotes that a researcher has saved');
const about = (words, category = 'factuality') => ({
  ...NOTHING,
  findings: [{ turn: 1, category, words, note: 'Doubtful.' }],
});

async function openCheck(argus) {
  const panel = await argus.panel();
  await panel.getByRole('button', { name: 'Check', exact: true }).click();
  return panel;
}

async function check(panel, page) {
  await page.bringToFront();
  await expect(panel.getByRole('region', { name: 'Check' })).toContainText(await page.title());
  await panel.getByRole('button', { name: 'Check this page' }).click();
}

async function tooltipText(page) {
  const frame = page.frames().find((each) => each.url().includes('/finding.html'));
  return frame?.evaluate(() => document.body.textContent).catch(() => '');
}

async function badgeOf(argus, page) {
  return (await argus.worker()).evaluate(async (url) => {
    const tab = (await chrome.tabs.query({})).find((each) => each.url === url);
    return chrome.action.getBadgeText({ tabId: tab.id });
  }, page.url());
}

test('on each chat site, one click paints findings with a tooltip, and draws concepts that export', async ({
  argus,
  models,
}) => {
  test.slow();
  await setUpModels(argus, models);
  await stock(argus, [{ text: TRIAL, note: PRIVATE_MARKER }]);
  const contradiction = {
    turn: 1,
    words: 'Naps double recall in everyone.',
    source: 1,
    note: 'Your trial found no gain in children.',
  };
  const grounding = {
    groundingChunks: [{ web: { uri: `${argus.site.origin}/redirect`, title: 'example.org' } }],
    groundingSupports: [{ segment: { text: CRITIQUE.findings[1].note }, groundingChunkIndices: [0] }],
    searchEntryPoint: { renderedContent: '<p>naps and memory</p>' },
  };
  models.answer = (request) =>
    comparesLibrary(request) ? { json: { contradictions: [contradiction] } } : { json: CRITIQUE, grounding };
  const panel = await openCheck(argus);
  const all = {
    sycophancy: ['What a brilliant insight!'],
    critique: ['so sleep builds memory'],
    factuality: [contradiction.words],
  };

  let page = null;
  for (const sample of CHAT_SAMPLES) {
    await page?.close();
    page = await argus.open(chatPage(sample), { path: `/${sample}`, headers: STRICT_CSP });
    await expect(panel.getByText('Check what you read')).toBeVisible();
    await check(panel, page);
    await expect.poll(() => painted(page), { message: sample }).toEqual(all);
    expect(JSON.parse(models.chats().at(-2).prompt.split('\n').at(-1))).toEqual({
      turn: 1,
      role: 'assistant',
      inReplyTo: QUESTION,
      text: ANSWER.join(sample.endsWith('signed-out') ? '\n' : '\n\n').replace(/<.*?>/g, ''),
    });
    const { x, y } = await paintedPoint(page, 'factuality');
    await page.mouse.move(x, y);
    await expect.poll(() => tooltipText(page)).toContain(contradiction.note);
    expect(await page.content()).not.toContain('children');

    await panel.getByRole('button', { name: 'Concepts 3' }).click();
    await panel.getByRole('button', { name: 'Export the graph' }).click();
    const [download] = await Promise.all([
      panel.waitForEvent('download'),
      panel.getByRole('menuitem', { name: 'JSON' }).click(),
    ]);
    expect(JSON.parse(readFileSync(await download.path(), 'utf8')).relations.map(({ label }) => label)).toEqual([
      'improve',
      'measures',
    ]);
  }
  for (const request of models.chats()) expect(request.raw.includes('children')).toBe(!request.searchesWeb);

  await test.step('a concept leads to its words', async () => {
    await panel.getByRole('application').focus();
    await panel.keyboard.press('ArrowDown');
    await panel.keyboard.press('Enter');
    await expect.poll(() => page.evaluate(() => CSS.highlights.has('argus-sought'))).toBe(true);
  });

  await test.step('the list says what was dropped, searched, contradicted and misquoted', async () => {
    await panel.getByRole('button', { name: 'Quotations 1' }).click();
    await expect(panel.getByRole('article', { name: 'Altered quotation' }).locator('mark')).toHaveText(['21%', '12%']);
    await panel.getByRole('button', { name: 'Findings 3' }).click();
    await expect(panel.getByText('Dropped 1 finding')).toBeVisible();
    await expect(panel.getByRole('article').filter({ hasText: 'Checked on the web' })).toHaveAccessibleName('Critique');
    await expect(panel.getByRole('link', { name: 'example.org' })).toBeVisible();
    await panel.getByRole('button', { name: 'Show the quote that you saved' }).click();
    await expect(panel.getByRole('dialog')).toContainText(TRIAL);
    await panel.keyboard.press('Escape');
  });

  await test.step('findings return, take the focus, and can be dismissed or saved', async () => {
    await panel.getByRole('article', { name: 'Sycophancy' }).getByRole('button', { name: 'Dismiss' }).click();
    await expect.poll(() => badgeOf(argus, page)).toBe('3');
    await page.reload();
    await panel.reload();
    await panel.getByRole('button', { name: 'Check', exact: true }).click();
    await page.bringToFront();
    await expect(panel.getByText('1 quotation is altered.')).toBeVisible();
    await expect.poll(() => painted(page)).toEqual({ critique: all.critique, factuality: all.factuality });
    await page.keyboard.press('Tab');
    await expect.poll(() => tooltipText(page)).toContain('One trial does not show');
    await panel
      .getByRole('article', { name: 'Critique' })
      .getByRole('button', { name: 'Save as a capture' })
      .dblclick({ delay: 60 });
    await expect(panel.getByText('Saved without the model’s note')).toBeVisible();
    await capture(page, 'Naps double recall');
    await capture(page, 'naps cure forgetting');
    expect((await argus.rows('captures')).slice(1).map(({ text, modelWritten }) => [text, modelWritten])).toEqual([
      ['so sleep builds memory', true],
      ['Naps double recall', true],
      ['naps cure forgetting', false],
    ]);
  });

  await test.step('saving a conversation again adds only its new, finished turns', async () => {
    await panel.getByRole('button', { name: 'Save conversation' }).click();
    await expect(panel.getByText('Saved 2 new turns.')).toBeVisible();
    argus.site.serve('/gemini', chatPage('gemini', [ANSWER, 'And coffee?', ['<p>Coffee is']], { isStreaming: true }));
    await page.reload();
    await panel.getByRole('button', { name: 'Save conversation' }).click();
    await expect(panel.getByText(/Saved 1 new turn\. Only part.*still being written/)).toBeVisible();
  });

  await test.step('search finds the saved conversation', async () => {
    await panel.getByRole('button', { name: 'Feed', exact: true }).click();
    await panel.getByRole('searchbox').fill('"and coffee"');
    await panel.getByRole('button', { name: /^And coffee\?/ }).click();
    const dialog = panel.getByRole('dialog', { name: 'In a conversation or summary' });
    await expect(dialog).toContainText('And coffee?');
    await expect(dialog.getByRole('button')).toHaveText(['Close']);
  });
});

test('Check reads an article, a PDF and a changed site, and paints nothing when it fails', async ({
  argus,
  models,
}) => {
  await setUpModels(argus, models);
  const panel = await openCheck(argus);
  const page = await argus.open(ARTICLE);

  models.next('This is no JSON', 'Nor is this');
  await check(panel, page);
  await expect(panel.getByRole('alert')).toContainText('did not answer in the form');

  const held = {};
  held.promise = new Promise((resolve) => (held.resolve = resolve));
  models.next({ json: about(SENTENCES.recall), hold: held.promise });
  await check(panel, page);
  await expect.poll(() => models.chats().length).toBe(3);
  await page.goto(argus.site.serve('/empty', '<title>Empty</title>'));
  held.resolve();
  await check(panel, page);
  await expect(panel.getByRole('alert')).toContainText('no text');
  await page.goBack();
  await expect(panel.getByRole('alert')).toContainText('left the page');
  expect(await argus.rows('critiques')).toEqual([]);

  await page.goto('chrome://version');
  await check(panel, page);
  await expect(panel.getByRole('alert')).toContainText('lets no extension read');

  await argus.context.route('https://claude.ai/**', (route) =>
    route.fulfill({ contentType: 'text/html', body: ARTICLE }),
  );
  await page.goto('https://claude.ai/chat/1');
  models.next({ json: about(SENTENCES.mood, 'bias') });
  await check(panel, page);
  await expect(panel.getByText('no turns on this Claude page')).toBeVisible();
  await expect(panel.getByText('Nothing was checked on the web')).toBeVisible();
  await expect.poll(() => painted(page)).toEqual({ bias: [SENTENCES.mood] });

  await page.goto(
    servePdf(
      argus,
      '/paper.pdf',
      makePdf([column([SENTENCES.recall, SENTENCES.mood])], { info: { Title: 'A paper' } }),
    ),
  );
  const reader = await readerIn(page);
  await expect(page).toHaveTitle('A paper');
  models.next({ json: about(SENTENCES.mood) });
  await page.bringToFront();
  await expect(panel.getByRole('region', { name: 'Check' })).toContainText('A paper');
  await panel.getByRole('button', { name: 'Check this page' }).dblclick({ delay: 30 });
  await reader.getByRole('button', { name: 'Factuality: Doubtful.' }).focus();
  await expect(reader.getByRole('tooltip')).toBeVisible();
});

test('Watch analyses each finished answer once with the panel closed, up to the daily limit', async ({
  argus,
  models,
}) => {
  await setUpModels(argus, models);
  const turns = [QUESTION, ANSWER];
  const page = await argus.open(chatPage('claude-2026', turns, { isStreaming: true }));
  const panel = await openCheck(argus);
  await page.bringToFront();
  await panel.getByLabel('Watch 127.0.0.1').check();
  await panel.getByLabel('Checks a day').fill('2');
  await panel.getByLabel('Checks a day').blur();
  await panel.close();

  models.next({ json: CRITIQUE }, { json: about('Coffee cures all.') });
  await page.evaluate(() => document.querySelector('[data-is-streaming]').setAttribute('data-is-streaming', 'false'));
  await expect.poll(() => badgeOf(argus, page), { timeout: 15_000 }).toBe('2');
  for (const answer of ['Coffee cures all.', 'So does tea.']) {
    turns.push('Go on.', [`<p>${answer}</p>`]);
    argus.site.serve('/article', chatPage('claude-2026', turns));
    await page.reload();
    await expect.poll(() => badgeOf(argus, page), { timeout: 15_000 }).toBe('3');
  }
  const again = await openCheck(argus);
  await page.bringToFront();
  await expect(again.getByText('over today’s limit')).toBeVisible({ timeout: 15_000 });
  expect(models.chats().map(({ prompt }) => prompt.includes('brilliant'))).toEqual([true, false]);
});

test('Watch checks a chatbot’s quotations too, and needs no model for that', async ({ argus }) => {
  await stock(argus, [TRIAL]);
  const page = await argus.open(chatPage('chatgpt-2026', [QUESTION, ANSWER], { isStreaming: true }));
  const panel = await openCheck(argus);
  await page.bringToFront();
  await panel.getByLabel('Watch 127.0.0.1').check();
  await panel.close();
  await page.locator('[data-talvt-turn-state]').evaluate((turn) => (turn.dataset.talvtTurnState = 'complete'));
  await expect.poll(() => badgeOf(argus, page), { timeout: 15_000 }).toBe('1');
  const again = await openCheck(argus);
  await page.bringToFront();
  await expect(again.getByRole('article', { name: 'Altered quotation' }).locator('mark')).toHaveText(['21%', '12%']);
});

test('a pasted draft shows what was bent, with the true words', async ({ argus }) => {
  await stock(argus, [TRIAL, SENTENCES.mood]);
  const page = await argus.screen('workspace.html#draft');
  const draft = page.getByRole('textbox', { name: 'Draft' });
  await draft.fill(`# Naps\n\n> ${SENTENCES.mood}\n\nThey “improved recall by 21% in adults”, the “best cure known”.`);
  await expect(page.getByText('3 quotations: 1 altered, 1 unknown, 1 exact')).toBeVisible();
  const altered = page.getByRole('article', { name: 'Altered quotation' });
  await expect(altered.locator('mark')).toHaveText(['21%', '12%']);
  await altered.getByRole('button', { name: 'Line 5' }).click();
  expect(await draft.evaluate((field) => field.value.slice(field.selectionStart, field.selectionEnd))).toBe(
    'improved recall by 21% in adults',
  );
});

test('Ask proposes actions, which wait for the user and are buttons too', async ({ argus, models }) => {
  await setUpModels(argus, models);
  const panel = await argus.panel();
  const page = await argus.open(chatPage('gemini'));
  await panel.getByRole('button', { name: 'Ask', exact: true }).click();
  await expect(panel.getByRole('textbox', { name: 'Question' })).toBeVisible();
  const proposal = panel.getByRole('group', { name: 'Proposed action' });
  async function propose(question, name, input) {
    models.next({ toolCalls: [{ name, input }] });
    await panel.getByRole('textbox', { name: 'Question' }).fill(question);
    await panel.getByRole('button', { name: 'Send' }).click();
    await expect(proposal).toBeVisible();
  }

  await propose('Annotate the claim on this page', 'annotate_passage', {
    words: 'Naps double recall',
    note: 'Too strong',
  });
  await proposal.getByRole('button', { name: 'Review' }).click();
  await expect(panel.getByLabel('Private note')).toHaveValue('Too strong');
  expect(await argus.rows('captures')).toEqual([]);
  await panel.getByRole('button', { name: 'Save', exact: true }).click();
  await expect.poll(() => argus.rows('captures')).toMatchObject([{ text: 'Naps double recall', modelWritten: true }]);

  await propose('Analyse this page', 'analyse_page', {});
  models.next({ json: CRITIQUE });
  await proposal.getByRole('button', { name: 'Confirm' }).click();
  await expect(panel.getByText('2 findings on the page')).toBeVisible();

  const act = async (name) => {
    await panel.getByRole('button', { name: 'Actions' }).click();
    await panel.getByRole('menuitem', { name }).click();
  };
  await select(page, 'so sleep builds memory');
  models.next('Sleep is said to help [1].');
  await act('Summarise the selection');
  await expect(panel.getByText('Sleep is said to help')).toBeVisible();
  expect(models.chats().at(-1).prompt).toContain('so sleep builds memory');
  const [download] = await Promise.all([panel.waitForEvent('download'), act('Export the graph')]);
  expect(readFileSync(await download.path(), 'utf8')).toMatch(/<svg.*Recall/s);
  expect(models.requests.map(({ raw }) => raw).join()).not.toContain('Too strong');
});
