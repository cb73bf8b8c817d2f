import { expect } from '@playwright/test';
import { inOverlay, select } from './reading';

/** Where the first and the last letter of some words are drawn. It leaves nothing selected. */
export async function endsOf(page, words) {
  await select(page, words);
  return page.evaluate(() => {
    const range = getSelection().getRangeAt(0);
    range.startContainer.parentElement.scrollIntoView({ block: 'nearest' });
    const boxes = [...range.getClientRects()].filter(({ width }) => width > 0);
    getSelection().removeAllRanges();
    const [first, last] = [boxes[0], boxes.at(-1)];
    return [
      { x: first.left + 1, y: first.top + first.height / 2 },
      { x: last.right - 1, y: last.top + last.height / 2 },
    ];
  });
}

export async function drag({ mouse }, [from, to]) {
  await mouse.move(from.x, from.y);
  await mouse.down();
  await mouse.move(to.x, to.y, { steps: 3 });
  await mouse.up();
}

/** Selects some words with the mouse. */
export async function dragOver(page, words) {
  await page.bringToFront();
  await drag(page, await endsOf(page, words));
}

export async function barButtons(page) {
  const buttons = await inOverlay(page, 'argus-bar', (bar) =>
    [...bar.children].map((button) => ({
      label: button.ariaLabel,
      isPressed: button.ariaPressed === 'true',
      ...button.getBoundingClientRect().toJSON(),
    })),
  );
  return buttons ?? [];
}

/** None while no bar shows. Use it with `expect.poll`. */
export const barLabels = async (page) => (await barButtons(page)).map(({ label }) => label);

export async function clickBar(page, name) {
  await expect.poll(() => barLabels(page)).toContain(name);
  const { x, y, width, height } = (await barButtons(page)).find(({ label }) => label === name);
  await page.mouse.click(x + width / 2, y + height / 2);
}

/** The field of the note's box, once it has the focus. */
export async function noteBox(page) {
  // The driver still lists the frame of a box that has just closed, for a moment.
  const isTypedIn = (frame) =>
    frame.url().includes('/note.html') &&
    frame.evaluate(() => document.hasFocus() && document.activeElement.localName === 'textarea').catch(() => false);
  let box = null;
  await expect
    .poll(async () => {
      for (const frame of page.frames()) if (await isTypedIn(frame)) box = frame;
      return !!box;
    })
    .toBe(true);
  return box.getByRole('textbox', { name: 'Private note' });
}

/** Stands for the page where the bar is in a frame that has a process of its own and starts at the page's corner. */
export const within = (page, frame) => ({
  context: () => ({ newCDPSession: () => page.context().newCDPSession(frame) }),
  mouse: page.mouse,
});
