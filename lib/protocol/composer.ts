/** How the composer lies on its page. This, and its height, is all that the page's side learns of it. */
export type ComposerShape = 'open' | 'pill' | 'highlight' | 'region' | 'dismissed';

/** What the user did on the page, outside the composer. */
export type PageEvent = 'summoned' | 'clicked' | 'escaped' | 'selected' | 'region-ended';
