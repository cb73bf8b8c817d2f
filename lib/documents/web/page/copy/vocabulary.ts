// All the markup that a copy can have, and how much of it.

const setOf = (names: string): Set<string> => new Set(names.split(' '));

export const TABLE_PARTS = setOf('table caption thead tbody tfoot tr td th');

/** Blocks that keep their name. Any other is a `div`. */
export const BLOCKS = setOf('div p h1 h2 h3 h4 h5 h6 blockquote pre figure figcaption caption hr ul ol li dl dt dd');

/** Elements within a line that keep their name. */
export const PHRASES = setOf('a b strong i em u code kbd samp var cite mark small time');

/** Elements within a line that are written for what the page's styles did. */
export const WRITTEN_PHRASES = setOf('span sup sub s q br img');

/** The class of the rule that stands wherever something that the reader saw is left out. The text is not read on over it. */
export const GAP_CLASS = 'gap';

export const NOTE_ROLE = 'doc-noteref';

/** About 700 printed pages. */
export const MAX_CHARACTERS = 2_000_000;

/** Elements, their ends and texts: several times what the longest article of an encyclopaedia has. */
export const MAX_NODES = 250_000;

export const isBlockName = (name: string): boolean => BLOCKS.has(name) || TABLE_PARTS.has(name);
