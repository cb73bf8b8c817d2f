import { expect } from '@playwright/test';

/** Types a query into a page's search box, and waits for the answer of the whole index. */
export async function search(page, text, { allSessions = false, timeout = undefined } = {}) {
  await page.getByRole('searchbox').fill(text);
  const summary = page.locator('[data-searched][aria-busy="false"]');
  await expect(summary).toHaveAttribute('data-searched', text, { timeout });
  if (allSessions) await page.getByLabel('All sessions').check();
}

/** Milliseconds from the input event until the results are in the document. The text must differ from the last. */
export function timeSearch(page, text) {
  return page.getByRole('searchbox').evaluate(
    (input, wanted) =>
      new Promise((resolve) => {
        const startedAt = performance.now();
        const observer = new MutationObserver(() => {
          if (document.querySelector('[data-searched]')?.dataset.searched !== wanted) return;
          observer.disconnect();
          resolve(performance.now() - startedAt);
        });
        observer.observe(document.body, { subtree: true, childList: true, attributeFilter: ['data-searched'] });
        input.value = wanted;
        input.dispatchEvent(new Event('input', { bubbles: true }));
      }),
    text,
  );
}
