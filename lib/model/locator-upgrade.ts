// Version 3 gathered a place's loose fields into a tagged locator. The rules are spelt out here and shared with nothing,
// so that a row upgrades alike on every computer, whatever later versions come to count as a chat or a PDF.
type Fields = Record<string, unknown>;

const PLACE_FIELDS = ['page', 'lastPage', 'pageLabel', 'frameUrl'];
const CHAT_HOSTS = ['chatgpt.com', 'chat.openai.com', 'claude.ai', 'gemini.google.com'];

const isFields = (value: unknown): value is Fields => typeof value === 'object' && value !== null;

function kindOf({ page, lastPage, frameUrl, anchor }: Fields, url: unknown): string {
  if (isFields(anchor) && anchor.pages) return 'pdf';
  if (!url && frameUrl === undefined) return 'none';
  if (page || lastPage) return 'pdf';
  return CHAT_HOSTS.includes(URL.parse(String(url))?.hostname ?? '') ? 'chat' : 'web';
}

function located<Row extends Fields>(row: Row, kind = kindOf(row, row.url)): Row {
  if (row.locator) return row;
  const entries = Object.entries(row);
  const place = entries.filter(([field, value]) => PLACE_FIELDS.includes(field) && value !== undefined);
  const rest = entries.filter(([field]) => !PLACE_FIELDS.includes(field));
  return Object.fromEntries([...rest, ['locator', { kind, ...Object.fromEntries(place) }]]) as Row;
}

/** The same row, unless one of its parts has to change. */
function withPart<Row extends Fields>(row: Row, field: string, upgrade: (part: Fields) => Fields): Row {
  const part = row[field];
  const upgraded = isFields(part) ? upgrade(part) : part;
  return upgraded === part ? row : { ...row, [field]: upgraded };
}

export function locateCapture<Row extends Fields>(row: Row): Row {
  return withPart(located(row), 'correction', (correction) => withPart(correction, 'original', located));
}

export function locateClaim<Row extends Fields>(row: Row): Row {
  return withPart(row, 'origin', located);
}

/** Only the passages of a PDF had pages. */
export function locatePassage<Row extends Fields>(row: Row): Row {
  return located(row, row.page ? 'pdf' : row.kind === 'turn' ? 'chat' : 'none');
}

/** What a held quote knows of its work was called its `sighting`. */
export function locateHeldCapture<Row extends Fields>(row: Row): Row {
  return withPart(row, 'quote', (earlier) => {
    const { sighting, ...rest } = earlier;
    const quote = sighting ? { ...rest, metadata: sighting } : earlier;
    const { kind, url } = isFields(quote.metadata) ? quote.metadata : ({} as Fields);
    return located(quote, kind === 'pdf' ? kind : kindOf(quote, url));
  });
}
