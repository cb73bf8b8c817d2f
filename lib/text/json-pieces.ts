const ITEMS_PER_PIECE = 200;

/** The text of `JSON.stringify(document, null, 2)` and a newline, in pieces that are each quick to make. */
export function* jsonPieces(document: object): Generator<string> {
  let separator = '{';
  for (const [key, value] of Object.entries(document)) {
    const member = (part: unknown): string => JSON.stringify({ [key]: part }, null, 2).slice(1, -'\n}'.length);
    if (!Array.isArray(value) || value.length === 0) yield separator + member(value);
    else {
      const opening = member([]).slice(0, -1);
      const closing = '\n  ]';
      for (let start = 0; start < value.length; start += ITEMS_PER_PIECE) {
        const items = member(value.slice(start, start + ITEMS_PER_PIECE)).slice(opening.length, -closing.length);
        yield (start === 0 ? separator + opening : ',') + items;
      }
      yield closing;
    }
    separator = ',';
  }
  yield '\n}\n';
}
