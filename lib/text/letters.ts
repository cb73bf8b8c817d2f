/** The letters and digits of a text, whatever their form: `ﬁ` is `fi`, `²` is `2`, and `é` is `e`. A loose accent is none. */
export const lettersOf = (text: string): string =>
  text
    .normalize('NFKD')
    .replace(/[^\p{L}\p{N}]|\p{Lm}|\u0640/gu, '')
    .replaceAll('ı', 'i');
