// A stand-in for Zotero's own server, after its source: server.js, server_localAPI.js and server_connector.js in
// chrome/content/zotero/xpcom/server, and the CSL JSON translator. Zotero itself was not run.

import { once } from 'node:events';
import { createServer, STATUS_CODES } from 'node:http';
import { text as textOf } from 'node:stream/consumers';

const KEY_LETTERS = '23456789ABCDEFGHIJKLMNPQRSTUVWXYZ';
const CSL_TYPES = {
  journalArticle: 'article-journal',
  book: 'book',
  bookSection: 'chapter',
  webpage: 'webpage',
  document: 'document',
  attachment: 'document',
  note: 'document',
};
const VARIABLES = {
  title: 'title',
  publicationTitle: 'container-title',
  volume: 'volume',
  pages: 'page',
  publisher: 'publisher',
  abstractNote: 'abstract',
  DOI: 'DOI',
  url: 'URL',
  extra: 'note',
  citationKey: 'citation-key',
};

const json = (value, headers = {}) => [200, JSON.stringify(value, null, 4), headers];

export class Zotero {
  version = '10.0.1';
  serverId = 'first-profile';
  isAllowed = true;
  storage = 'file:///home/reader/Zotero/storage';
  libraries = [{ number: 1, path: 'users/0', name: 'My Library', isEditable: true, items: [], collections: [] }];
  /** Where Zotero's window stands. */
  selected = { library: this.libraries[0], collection: undefined };
  asked = [];
  /** Takes a request's address and Zotero's answer, and may give another. `null` drops the connection. */
  mishap = undefined;
  #sessions = new Map();
  #count = 0;

  static async start() {
    const zotero = new Zotero();
    zotero.server = createServer((request, response) => zotero.#serve(request, response)).listen(0, '127.0.0.1');
    await once(zotero.server, 'listening');
    zotero.port = zotero.server.address().port;
    return zotero;
  }

  async stop() {
    if (!this.server.listening) return;
    this.server.close().closeAllConnections();
    await once(this.server, 'close');
  }

  get #major() {
    return Number.parseInt(this.version, 10);
  }

  #newKey() {
    this.#count += 1;
    const digits = [...(this.#count * 7919).toString(33).padStart(7, '0')];
    return `Z${digits.map((digit) => KEY_LETTERS[Number.parseInt(digit, 33)]).join('')}`;
  }

  addGroup(name, isEditable = true) {
    const [number, id] = [this.libraries.length + 1, 4000 + this.libraries.length];
    this.libraries.push({ number, id, path: `groups/${id}`, name, isEditable, items: [], collections: [] });
    return this.libraries.at(-1);
  }

  addCollection(name, parent = undefined, library = this.libraries[0]) {
    library.collections.push({ key: this.#newKey(), name, parentCollection: parent?.key ?? false });
    return library.collections.at(-1);
  }

  /** Gives the item's data, which a test may change. A child goes into its parent's library. */
  add(data, library = this.libraries[0]) {
    const dateAdded = new Date(Date.UTC(2024, 0, 1) + this.#count * 1000).toISOString().replace('.000', '');
    const item = { key: this.#newKey(), version: 0, itemType: 'journalArticle', tags: [], relations: {}, dateAdded };
    Object.assign(item, data.parentItem ? {} : { collections: [] }, { dateModified: dateAdded }, data);
    library.items.push(Object.defineProperty(item, 'library', { value: library }));
    return item;
  }

  addChild(parent, data) {
    return this.add({ ...data, parentItem: parent.key }, parent.library);
  }

  addPdf(parent, filename, size = undefined) {
    const data = { itemType: 'attachment', linkMode: 'imported_file', title: 'PDF', contentType: 'application/pdf' };
    const item = parent ? this.addChild(parent, { ...data, filename }) : this.add({ ...data, filename });
    return Object.defineProperty(item, 'size', { value: size });
  }

  annotate(attachment, annotationText, position, more = {}) {
    return this.addChild(attachment, {
      itemType: 'annotation',
      annotationType: 'highlight',
      annotationText,
      annotationComment: '',
      annotationColor: '#ff6666',
      annotationPageLabel: String((position.pageIndex ?? 0) + 1),
      annotationPosition: JSON.stringify(position),
      ...more,
    });
  }

  async #serve(request, { socket }) {
    const { headers, url, method } = request;
    const body = await textOf(request);
    this.asked.push(`${method} ${url}`);
    const isBrowser = headers['user-agent']?.startsWith('Mozilla/') || 'origin' in headers;
    if (isBrowser && !headers['zotero-allowed-request'] && !headers['x-zotero-connector-api-version'])
      return socket.end();
    let answer: unknown[];
    try {
      const isOwnHost = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/.test(headers.host);
      answer = isOwnHost ? this.#route(new URL(url, 'http://localhost'), headers, body) : [400, 'Bad request'];
    } catch {
      answer = [500, ''];
    }
    const changed = this.mishap?.(url, answer);
    if (changed === null) return socket.destroy();
    const [status, text, more = {}] = changed ?? answer;
    const lines = Object.entries({ 'X-Zotero-Version': this.version, ...more }).flatMap(([name, value]) =>
      value === undefined ? [] : `${name}: ${value}\r\n`,
    );
    // It names no length, so an answer that is cut short ends like any other.
    socket.end(`HTTP/1.0 ${status} ${STATUS_CODES[status]}\r\n${lines.join('')}\r\n${text}`);
  }

  #route({ pathname, searchParams }, headers, body) {
    if (pathname.startsWith('/connector/')) return this.#connector(pathname.slice(11), searchParams, headers, body);
    if (this.#major < 7 || !pathname.startsWith('/api/')) return [404, 'No endpoint found\n'];
    const serverId = this.#major >= 10 ? this.serverId : undefined;
    const [status, text, more] = !this.isAllowed
      ? [403, 'Local API is not enabled']
      : serverId && (headers['zotero-server-id'] ?? serverId) !== serverId
        ? [412, '']
        : this.#api(pathname.slice(5), searchParams);
    return [status, text, { ...more, 'Zotero-API-Version': 3, 'Zotero-Server-ID': serverId }];
  }

  #api(path, query) {
    if (path === '') return [200, 'Nothing to see here.'];
    if (path === 'users/0/groups')
      return json(this.libraries.slice(1).map(({ id, name }) => ({ id, data: { id, name } })));
    const library = this.libraries.find((each) => path.startsWith(`${each.path}/`));
    const rest = path.slice(library?.path.length + 1);
    if (!library) return [404, 'Not found'];
    if (rest === 'collections') return json(library.collections.map((data) => ({ key: data.key, data })));

    const [, collectionKey, top] = /^(?:collections\/(\w+)\/)?items(\/top)?$/.exec(rest) ?? [];
    if (!/items(\/top)?$/.test(rest)) {
      const [, key, file] = /^items\/(\w+)(\/file.*)?$/.exec(rest) ?? [];
      const item = library.items.find((each) => each.key === key);
      if (!item) return [404, 'Not found'];
      if (file)
        return file.endsWith('/url') ? [200, this.#fileUrl(item)] : [302, '', { Location: this.#fileUrl(item) }];
      return json(this.#response(item, query));
    }

    const trashedKeys = new Set(library.items.flatMap(({ key, deleted }) => (deleted ? key : [])));
    const isOfType = ({ itemType }) =>
      query
        .getAll('itemType')
        .every((wanted) => (wanted[0] === '-' ? itemType !== wanted.slice(1) : itemType === wanted));
    const found = library.items.filter(
      (item) =>
        isOfType(item) &&
        !(top && item.parentItem) &&
        (!collectionKey || item.collections?.includes(collectionKey)) &&
        (item.itemType !== 'annotation' || (this.#major >= 8 && !collectionKey)) &&
        (query.get('includeTrashed') === '1' || !(item.deleted || trashedKeys.has(item.parentItem))),
    );
    if (query.get('direction') !== 'asc') found.reverse();
    const start = Number(query.get('start'));
    const page = found.slice(start, start + (Number(query.get('limit')) || found.length));
    const headers = { 'Total-Results': found.length, 'Last-Modified-Version': this.#count };
    // The exporter has an order of its own.
    if (query.get('format') === 'csljson') return json(page.toReversed().map(toCsl), headers);
    return json(
      page.map((item) => this.#response(item, query)),
      headers,
    );
  }

  #fileUrl({ key, filename }) {
    return `${this.storage}/${key}/${encodeURIComponent(filename)}`;
  }

  #response(item, query) {
    const included = (query.get('include') ?? 'data').split(',');
    const self = { href: `http://localhost:${this.port}/api/${item.library.path}/items/${item.key}` };
    const enclosure = item.filename && { href: this.#fileUrl(item), type: item.contentType, length: item.size };
    return {
      key: item.key,
      version: item.version,
      library: { type: item.library.id ? 'group' : 'user', id: item.library.id ?? 0, name: item.library.name },
      links: { self: { ...self, type: 'application/json' }, enclosure },
      meta: {},
      ...(included.includes('data') && { data: item }),
      ...(included.includes('csljson') && { csljson: JSON.stringify([toCsl(item)], null, '\t') }),
    };
  }

  #connector(endpoint, query, headers, body) {
    const { library, collection } = this.selected;
    if (endpoint === 'getSelectedCollection') {
      const { number: libraryID, name: libraryName, isEditable: editable } = library;
      const name = collection?.name ?? libraryName;
      const id = collection ? library.collections.indexOf(collection) + 1 : null;
      return json({ libraryID, libraryName, libraryEditable: editable, editable, id, name });
    }
    if (endpoint === 'updateSession') {
      const { sessionID, target, tags } = JSON.parse(body);
      if (!this.#sessions.has(sessionID)) return [400, JSON.stringify({ error: 'SESSION_NOT_FOUND' })];
      for (const item of this.#sessions.get(sessionID)) {
        item.tags = tags.split(',').map((tag) => ({ tag: tag.trim() }));
        item.collections = target[0] === 'C' ? [item.library.collections[target.slice(1) - 1].key] : [];
      }
      return json({});
    }
    if (endpoint !== 'import') return [404, 'No endpoint found\n'];
    // The server parses JSON before the importer, which wants text, is given it.
    if (headers['content-type'] === 'application/json') return [500, ''];
    const records = JSON.parse(body);
    if (!records.every(({ type }) => Object.values(CSL_TYPES).includes(type))) return [400, ''];
    // A request that names no session has the session `null`.
    if (this.#sessions.has(query.get('session'))) return [409, JSON.stringify({ error: 'SESSION_EXISTS' })];
    const target = library.isEditable ? this.selected : { library: this.libraries[0] };
    const collections = target.collection ? [target.collection.key] : [];
    const saved = records.map((record) => this.add({ ...this.#fromCsl(record), collections }, target.library));
    this.#sessions.set(query.get('session'), saved);
    return [201, JSON.stringify(saved)];
  }

  #fromCsl(record) {
    const itemType = Object.keys(CSL_TYPES).find((type) => CSL_TYPES[type] === record.type);
    const hasField = (field) =>
      this.#major >= 8 || (field !== 'citationKey' && (field !== 'DOI' || itemType === 'journalArticle'));
    const fields = Object.entries(VARIABLES).filter(([field, variable]) => record[variable] && hasField(field));
    return {
      itemType,
      ...Object.fromEntries(fields.map(([field, variable]) => [field, String(record[variable])])),
      date: record.issued?.['date-parts']?.[0].join('-') ?? '',
      creators: (record.author ?? []).map(({ family, given, literal }) => ({
        creatorType: 'author',
        ...(literal ? { name: literal } : { lastName: family, firstName: given ?? '' }),
      })),
    };
  }
}

function toCsl(item) {
  if (!CSL_TYPES[item.itemType]) throw new Error(`Unexpected item type ${item.itemType}`);
  const citationKey = /^citation key: *(\S+)$/im.exec(item.extra ?? '')?.[1] ?? item.citationKey;
  const fields = { ...item, citationKey, extra: item.extra?.replace(/^citation key:.*$/im, '').trim() };
  const [year, ...rest] = item.date?.split('-') ?? [];
  return {
    id:
      citationKey ||
      `http://zotero.org/${item.library.id ? item.library.path : 'users/local/aB3dE6gH'}/items/${item.key}`,
    type: CSL_TYPES[item.itemType],
    ...Object.fromEntries(
      Object.entries(VARIABLES).flatMap(([field, name]) => (fields[field] ? [[name, fields[field]]] : [])),
    ),
    ...(item.creators?.length && {
      author: item.creators.map(({ name, lastName, firstName }) =>
        name ? { literal: name } : { family: lastName, given: firstName },
      ),
    }),
    ...(year && { issued: { 'date-parts': [[year, ...rest.map(Number)]] } }),
  };
}

export const authors = (...names) =>
  names.map((name) => ({ creatorType: 'author', lastName: name.split(', ')[0], firstName: name.split(', ')[1] }));

/** The box of a line that `column` sets, as Zotero's reader measures it. */
export const lineBox = (row, right = 540) => [70, 792 - 122.5 - row * 12, right, 792 - 111.5 - row * 12];
