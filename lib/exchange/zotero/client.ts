// Talks to the Zotero that runs on this computer, and turns each way in which that fails into words with a remedy.

import { z } from 'zod';
import { Refusal } from '@/lib/text/refusal';
import { MAX_IMPORT_BYTES, MAX_IMPORT_ROWS } from '../read/limits';

export const DEFAULT_PORT = 23119;

/** Zotero searches and sorts anew for each page, so small pages cost more than they save. */
const PAGE_ITEMS = 1000;

/** Zotero answers a greeting at once. It may have to load a large library before it lists any of it. */
const GREETING_MS = 10_000;
const ANSWER_MS = 180_000;

const NOT_ALLOWED =
  'Zotero does not let other programs read it yet. In Zotero, open Settings › Advanced and tick “Allow other applications on this computer to communicate with Zotero”.';
const CUT_OFF = 'Zotero stopped answering halfway. See that it is running, and try again.';
const MALFORMED =
  'Zotero’s answer is cut short, or is not what ARGUS expects. Restart Zotero and try again. If it happens again, update Zotero and ARGUS.';
const CHANGED = 'Zotero’s library changed while it was being read. Wait until Zotero has synced, and try again.';
const TOO_LARGE =
  'Zotero’s answer is larger than one import holds. Choose fewer collections, or export them from Zotero as BibTeX.';

/** The lowest that has the local API, and the lowest whose API lists annotations. */
const FIRST_WITH_API = 7;
const FIRST_WITH_ANNOTATIONS = 8;

function refusalOf(status: number): Refusal {
  if (status === 403) return new Refusal(NOT_ALLOWED);
  if (status === 404)
    return new Refusal('Zotero no longer has that library or collection. Connect again, and choose anew.');
  if (status === 412) return new Refusal('Another Zotero profile has been opened meanwhile. Connect again.');
  if (status === 501) return new Refusal('This Zotero is newer than ARGUS knows. Update ARGUS.');
  return new Refusal(
    `Zotero could not do that (error ${status}). Restart Zotero and try again. Its Help › Report Errors has the cause.`,
  );
}

/** Zotero names no length, so an answer is counted as it comes. */
async function textOf(response: Response): Promise<string> {
  let bytes = 0;
  const counting = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      bytes += chunk.length;
      if (bytes > MAX_IMPORT_BYTES) output.error(new Refusal(TOO_LARGE));
      else output.enqueue(chunk);
    },
  });
  return new Response(response.body?.pipeThrough(counting)).text().catch(() => {
    throw new Refusal(bytes > MAX_IMPORT_BYTES ? TOO_LARGE : CUT_OFF);
  });
}

function parse<Value>(text: string, schema: z.ZodType<Value>): Value {
  try {
    return schema.parse(JSON.parse(text));
  } catch {
    throw new Refusal(MALFORMED);
  }
}

function ask(port: number, path: string, { headers, ...options }: RequestInit, patience: number): Promise<Response> {
  // Zotero drops a browser's request without this header. A redirect is never followed, so nothing leaves this computer.
  return fetch(`http://127.0.0.1:${port}/${path}`, {
    ...options,
    headers: { ...headers, 'Zotero-Allowed-Request': '1' },
    redirect: 'manual',
    credentials: 'omit',
    cache: 'no-store',
    signal: AbortSignal.timeout(patience),
  });
}

export const isPort = (port: number): boolean => Number.isInteger(port) && port >= 1 && port <= 65_535;

export class ZoteroClient {
  private constructor(
    private readonly port: number,
    readonly listsAnnotations: boolean,
    /** Recent versions name their profile, and refuse a request that names another. */
    private readonly serverId: string | null,
  ) {}

  static async connect(port: number): Promise<ZoteroClient> {
    if (!isPort(port))
      throw new Refusal('Zotero’s port is a number up to 65535. Mend it in ARGUS’s Settings › Advanced.');
    const elsewhere = 'If you have given Zotero another port, enter that in ARGUS’s Settings › Advanced.';
    const { headers, status, body } = await ask(port, 'api/', {}, GREETING_MS).catch((error: Error) => {
      throw new Refusal(
        error.name === 'TimeoutError'
          ? `The program on port ${port} does not answer. Restart Zotero, and try again.`
          : `Zotero is not running. Start it, and try again. ${elsewhere}`,
      );
    });
    void body?.cancel().catch(() => undefined);
    const version = headers.get('X-Zotero-Version');
    if (!version)
      throw new Refusal(`Another program is using Zotero’s port, ${port}. Quit it, and restart Zotero. ${elsewhere}`);
    const major = Number.parseInt(version, 10);
    if (major < FIRST_WITH_API || status === 404)
      throw new Refusal(
        `Zotero ${version.slice(0, 20)} is too old to be read by other programs. Update it with Help › Check for Updates, or export the library as BibTeX with its files and import that folder.`,
      );
    if (status !== 200) throw refusalOf(status);
    return new ZoteroClient(port, major >= FIRST_WITH_ANNOTATIONS, headers.get('Zotero-Server-ID'));
  }

  async get<Value>(path: string, schema: z.ZodType<Value>): Promise<Value> {
    return parse(await textOf(await this.read(path)), schema);
  }

  /** The pages of a list, each with the query that gives it. The oldest come first, so that an edit moves nothing. */
  async *pages(path: string): AsyncGenerator<{ rows: unknown[]; query: string; done: number }> {
    for (let [start, total] = [0, 1]; start < total; start += PAGE_ITEMS) {
      const query = `${path}&sort=dateAdded&direction=asc&start=${start}&limit=${PAGE_ITEMS}`;
      const response = await this.read(query);
      const rows = parse(await textOf(response), z.array(z.unknown()));
      const stated = Number(response.headers.get('Total-Results') ?? Number.NaN);
      if (stated > MAX_IMPORT_ROWS) throw new Refusal(TOO_LARGE);
      if (start > 0 && stated !== total) throw new Refusal(CHANGED);
      if (rows.length !== Math.min(PAGE_ITEMS, stated - start)) throw new Refusal(MALFORMED);
      total = stated;
      yield { rows, query, done: Math.min(1, (start + PAGE_ITEMS) / total) };
    }
  }

  /** To the endpoints of Zotero's own browser extension, which take new items in every version. */
  async post<Value>(path: string, type: string, body: string, schema: z.ZodType<Value>): Promise<Value> {
    const response = await this.request(`connector/${path}`, {
      method: 'POST',
      headers: { 'Content-Type': type },
      body,
    });
    const text = await textOf(response);
    if (text.includes('"libraryEditable":false') && !response.ok)
      throw new Refusal('That library is read-only. In Zotero, select a library or collection that you can edit.');
    if (!response.ok) throw refusalOf(response.status);
    return parse(text, schema);
  }

  private async read(path: string): Promise<Response> {
    const headers = { 'Zotero-API-Version': '3', ...(this.serverId && { 'Zotero-Server-ID': this.serverId }) };
    const response = await this.request(`api/${path}`, { headers });
    if (!response.ok) throw refusalOf(response.status);
    return response;
  }

  private request(path: string, options: RequestInit): Promise<Response> {
    return ask(this.port, path, options, ANSWER_MS).catch(() => {
      throw new Refusal(CUT_OFF);
    });
  }
}
