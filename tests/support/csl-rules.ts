// The rules of CSL 1.0.2's csl-citation.json and csl-data.json (https://github.com/citation-style-language/schema),
// restated for Ajv. Of the types and the variables it has those that the tests use, so it accepts less than they do.
const closed = (properties, required = []) => ({ type: 'object', properties, required, additionalProperties: false });
const each = (names, rule) => Object.fromEntries(names.split(' ').map((name) => [name, rule]));
const listOf = (items, limits) => ({ type: 'array', items, ...limits });

const text = { type: 'string' };
const textOrNumber = { type: ['string', 'number'] };
const name = closed(each('family given dropping-particle non-dropping-particle suffix literal', text));
const date = closed({
  'date-parts': listOf(listOf(textOrNumber, { minItems: 1, maxItems: 3 }), { minItems: 1, maxItems: 2 }),
  ...each('literal raw', text),
});

const record = closed(
  {
    type: { enum: ['article-journal', 'book', 'document', 'webpage'] },
    ...each('id edition issue page volume', textOrNumber),
    ...each('citation-key title container-title publisher DOI ISSN URL', text),
    ...each('author editor translator', listOf(name)),
    ...each('accessed issued', date),
  },
  ['id', 'type'],
);

export const CSL_CITATION_RULES = closed(
  {
    schema: { const: 'https://resource.citationstyles.org/schema/latest/input/json/csl-citation.json' },
    citationID: textOrNumber,
    properties: closed({ noteIndex: { type: 'number' } }),
    citationItems: listOf(
      closed({ id: textOrNumber, itemData: record, locator: text, label: { const: 'page' }, uris: listOf(text) }, [
        'id',
      ]),
    ),
  },
  ['schema', 'citationID'],
);
