import { expect } from '@playwright/test';
import { test } from '../support/argus';
import { cardOf, connectInFeed, dropLinkOn, pickUpLink } from '../support/connecting';
import { stock } from '../support/stock';

test('cards are connected by a drag and by the keyboard, then edited, removed and brought back', async ({ argus }) => {
  await stock(argus, ['The oldest finding.', ...Array.from({ length: 20 }, (_, index) => `Finding ${index}.`)]);
  const panel = await argus.panel();
  const saved = async () =>
    (await argus.rows('connections')).map(({ fromId, toId, relationship, label }) => [
      fromId,
      label ?? relationship,
      toId,
    ]);

  await connectInFeed(panel, 'Finding 19.', 'Finding 18.', 'contradicts');
  await expect(cardOf(panel, 'Finding 18.').getByRole('listitem')).toHaveText('contradicted byFinding 19.');

  await cardOf(panel, 'Finding 18.').getByRole('button', { name: 'contradicted by' }).click();
  await panel.getByRole('button', { name: 'extends' }).click();
  await cardOf(panel, 'Finding 18.').getByRole('button', { name: 'extended by' }).click();
  await panel.getByRole('button', { name: 'Reverse' }).click();
  await expect.poll(saved).toEqual([['cap_19', 'extends', 'cap_20']]);
  await cardOf(panel, 'Finding 18.').getByRole('button', { name: 'extends' }).click();
  await panel.getByRole('button', { name: 'Remove', exact: true }).click();
  await expect.poll(saved).toEqual([]);
  await panel.getByRole('button', { name: 'Undo', exact: true }).click();
  await expect.poll(saved).toHaveLength(1);

  await cardOf(panel, 'Finding 17.').getByRole('button', { name: 'Connect', exact: true }).press('Enter');
  await panel.keyboard.type('oldest');
  await expect(panel.getByRole('listbox').getByRole('option')).toHaveCount(1);
  await panel.keyboard.press('Enter');
  await expect(panel.getByRole('button', { name: 'supports', exact: true })).toBeFocused();
  await panel.keyboard.press('Enter');
  await expect.poll(saved).toContainEqual(['cap_18', 'supports', 'cap_0']);

  await pickUpLink(panel, 'Finding 19.');
  await panel.mouse.move(180, 790, { steps: 4 });
  await expect(cardOf(panel, 'The oldest finding.')).toBeInViewport({ ratio: 1, timeout: 20_000 });
  await dropLinkOn(panel, 'The oldest finding.', 'same method');
  expect(await saved()).toContainEqual(['cap_20', 'same method', 'cap_0']);
});
