import type { Csl } from '@/lib/model/source';

/** A manuscript as the check reads it, whatever it was written in. */
export interface Draft {
  /** A citation is offered in the form that this takes. */
  format: 'markdown' | 'latex' | 'word';
  /**
   * Its words as Pandoc's Markdown. A `\cite` command or a Zotero field is `[@key, p. 3]`, or `@key [p. 3]` where it
   * names the author in the sentence, and a footnote is `^[…]` at its mark.
   */
  markdown: string;
  /** For each line of `markdown`, the line or paragraph of the file, counted from 1. Without it they are the same. */
  lines?: number[];
  /** By the key that stands for it in `markdown`, the record that a Word field holds. Such a key is no cite key. */
  records?: Record<string, Csl>;
  /** By a citation's line in the file and its Markdown, as in `7 [@oak, p. 3]`, the LaTeX command that made it. */
  commands?: Record<string, string>;
  /** The files that LaTeX brings in with `\input` or `\include`, which are not read. */
  included?: string[];
}
