import { PAD_ACTIONS } from '../../lib/protocol/pad';

/** Selects the first occurrence of some words in a page or frame, across elements if need be. */
export function select(page, words) {
  return page.evaluate((wanted) => {
    const start = document.body.textContent.indexOf(wanted);
    if (start < 0) throw new Error(`The page does not say "${wanted}"`);
    const end = start + wanted.length;
    const range = document.createRange();
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    for (let offset = 0; offset < end; offset += texts.currentNode.length) {
      const node = texts.nextNode();
      if (offset <= start) range.setStart(node, Math.min(start - offset, node.length));
      range.setEnd(node, Math.min(end - offset, node.length));
    }
    getSelection().removeAllRanges();
    getSelection().addRange(range);
  }, words);
}

/** Presses an action's default chord in the page. */
export function press(page, action) {
  return page.keyboard.press(`Control+Shift+F${PAD_ACTIONS.indexOf(action) + 1}`);
}

const sessions = new WeakMap();

/** Calls a function on the box of an overlay, such as `argus-toast`. Its shadow root is closed, so only the debugger can see inside. */
export async function inOverlay(page, tag, read) {
  if (!sessions.has(page)) sessions.set(page, await page.context().newCDPSession(page));
  const session = sessions.get(page);
  const { result: host } = await session.send('Runtime.evaluate', {
    expression: `document.querySelector("${tag}")`,
  });
  if (!host.objectId) return undefined;
  const { node } = await session.send('DOM.describeNode', { objectId: host.objectId, pierce: true });
  const { object } = await session.send('DOM.resolveNode', { backendNodeId: node.shadowRoots[0].backendNodeId });
  const functionDeclaration = `function () { return (${read})(this.firstChild); }`;
  const call = { objectId: object.objectId, functionDeclaration, returnByValue: true };
  return (await session.send('Runtime.callFunctionOn', call)).result.value;
}

/** The words of the toast on a page, or nothing while it shows none. Use it with `expect.poll`. */
export async function toastText(page) {
  return (
    (await inOverlay(page, 'argus-toast', (box) =>
      [...box.querySelectorAll('.title, .detail, button')].map((part) => part.textContent).join(' '),
    )) ?? ''
  );
}

/** Clicks the toast's button of that name, or its first. */
export async function clickToastButton(page, name = '') {
  const buttons = await inOverlay(page, 'argus-toast', (box) =>
    [...box.querySelectorAll('button')].map((button) => [button.textContent, button.getBoundingClientRect().toJSON()]),
  );
  const [, { x, y }] = buttons.find(([label]) => label.includes(name));
  await page.mouse.click(x + 12, y + 12);
}
