import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { chromium, expect } from '@playwright/test';
import { EXTENSION_ID } from '../../lib/protocol/identity';
import { freePort } from './free-port';
import { need } from './needs';
import { browserPath, OFFLINE_FLAGS } from './programs';
import { startSite } from './site';

const OUTPUT = join(import.meta.dirname, '../../.output');
const EXTENSION = join(OUTPUT, 'chrome-mv3');
const filesIn = (folder) =>
  existsSync(folder) ? readdirSync(folder, { recursive: true }).map((name) => join(folder, name)) : [];

/** The built extension in a browser with a throwaway profile and home, a site of its own, and a host if asked for. */
export class Argus {
  /**
   * `host` installs the host, and `config` is the user's config.json. With `display`, the browser has real windows
   * there. `beside` is another Argus, whose home and port this one shares as a second profile.
   * With `viewport: null`, pages have the window's own size and pixel ratio.
   */
  static async launch({
    host = false,
    config = {},
    display = '',
    args = [],
    beside = undefined,
    viewport = undefined,
  } = {}) {
    const argus = new Argus();
    argus.folder = mkdtempSync(join(tmpdir(), 'argus-'));
    argus.home = beside?.home ?? join(argus.folder, 'argus');
    argus.profile = join(argus.folder, 'profile');
    argus.port = beside?.port ?? (await freePort());
    argus.site = await startSite();
    argus.args = args;
    argus.viewport = viewport;
    argus.extension = EXTENSION;
    argus.env = { PATH: process.env.PATH, HOME: argus.folder, ARGUS_HOME: argus.home, DISPLAY: display };
    mkdirSync(argus.home, { recursive: true });
    if (!beside)
      writeFileSync(join(argus.home, 'config.json'), JSON.stringify({ websocket_port: argus.port, ...config }));
    if (host) await argus.installHost();
    await argus.start();
    return argus;
  }

  async start() {
    this.context = await chromium.launchPersistentContext(this.profile, {
      executablePath: browserPath,
      headless: !this.env.DISPLAY,
      viewport: this.viewport,
      env: this.env,
      ignoreDefaultArgs: ['--disable-extensions'],
      args: [...OFFLINE_FLAGS, `--load-extension=${this.extension}`, '--remote-debugging-port=0', ...this.args],
    });
    await this.worker();
    // A new profile opens the welcome page, which would take the focus from a tab that a test opens first.
    if (!this.wasWelcomed) {
      await expect.poll(() => this.welcomePage()).toBeTruthy();
      // It shows once the library has its first session.
      await this.welcomePage().locator('h1').waitFor();
    }
    this.wasWelcomed = true;
  }

  /** Closes the browser and starts it again. With `wipe`, as a new profile that still has the host. */
  async restart({ wipe = false, isWelcomed = false } = {}) {
    await this.context.close();
    if (wipe) {
      rmSync(this.profile, { recursive: true });
      this.wasWelcomed = isWelcomed;
      await this.installHost();
    }
    await this.start();
  }

  /** Ends the browser with no warning, as a crash does, and starts it again. */
  async crash() {
    const session = await this.context.browser().newBrowserCDPSession();
    const { processInfo } = await session.send('SystemInfo.getProcessInfo');
    const closed = this.context.waitForEvent('close');
    process.kill(processInfo.find(({ type }) => type === 'browser').id, 'SIGKILL');
    await closed;
    await this.start();
  }

  async close() {
    await this.context.close();
    this.site.close();
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 10 });
  }

  /** Runs the `argus` command. It rejects if that fails. */
  run(...args) {
    const options = { env: this.env, maxBuffer: 2 ** 30 };
    return promisify(execFile)(process.execPath, [join(OUTPUT, 'host/argus.mjs'), ...args], options);
  }

  installHost() {
    // On Windows this would change the user's own registry.
    need('posix');
    return this.run('install', '--user-data-dir', this.profile);
  }

  /** The process ids of the hosts that have run in this home and not ended tidily. */
  hostPids() {
    return filesIn(join(this.home, 'run'))
      .filter((file) => file.endsWith('.json'))
      .flatMap((file) => JSON.parse(readFileSync(file, 'utf8')).pid ?? []);
  }

  /** The session files of the mirror, parsed. */
  sessionFiles() {
    return filesIn(join(this.home, 'sessions'))
      .filter((file) => /session_[\w-]+\.json$/.test(file))
      .map((file) => JSON.parse(readFileSync(file, 'utf8')));
  }

  async worker() {
    return this.context.serviceWorkers()[0] ?? this.context.waitForEvent('serviceworker');
  }

  /** As the browser does after half a minute of rest. The host ends with it. */
  async stopWorker() {
    const session = await this.context.newCDPSession(this.context.pages()[0]);
    await session.send('ServiceWorker.enable');
    await session.send('ServiceWorker.stopAllWorkers');
    await session.detach();
  }

  /** Loads the extension anew under the open pages, as an update does. */
  async update() {
    // Outside developer mode, the browser would turn an unpacked extension off instead.
    const extensions = await this.visit('chrome://extensions');
    await extensions.evaluate(() => chrome.developerPrivate.updateProfileConfiguration({ inDeveloperMode: true }));
    const started = this.context.waitForEvent('serviceworker');
    await extensions.evaluate((id) => chrome.developerPrivate.reload(id), EXTENSION_ID);
    await started;
    await extensions.close();
  }

  /** Every live row of a table, read straight from IndexedDB. Captures come oldest first. */
  async rows(table) {
    const rows = await (await this.worker()).evaluate(async (name) => {
      const settled = (request) =>
        new Promise((resolve, reject) => {
          request.onsuccess = () => resolve(request.result);
          request.onerror = () => reject(request.error);
        });
      const database = await settled(indexedDB.open('argus'));
      return settled(database.transaction(name).objectStore(name).getAll()).finally(() => database.close());
    }, table);
    return rows.sort((a, b) => (a.createdAt < b.createdAt ? -1 : 1));
  }

  async visit(url) {
    const page = await this.context.newPage();
    await page.goto(url);
    return page;
  }

  /** Serves a page on the test's site, and opens it in a new tab. */
  open(html, { path = '/article', headers = {} } = {}) {
    return this.visit(this.site.serve(path, html, headers));
  }

  /** One of the extension's pages in a tab: 'workspace.html#feed', 'options.html'. */
  screen(path) {
    return this.visit(this.urlOf(path));
  }

  urlOf(path) {
    return `chrome-extension://${EXTENSION_ID}/${path}`;
  }

  /** The panel's page in a tab, at the panel's size. `sidePanel` gives the real one. */
  async panel() {
    const page = await this.screen('sidepanel.html');
    await page.setViewportSize({ width: 360, height: 800 });
    return page;
  }

  welcomePage() {
    return this.context.pages().find((page) => page.url().endsWith('/welcome.html'));
  }

  /** How the panel is open now: 'SIDE_PANEL', or 'TAB' for a window of its own. */
  async openPanels() {
    const contexts = await (await this.worker()).evaluate(() => chrome.runtime.getContexts({}));
    return contexts
      .filter(({ documentUrl }) => documentUrl?.endsWith('/sidepanel.html'))
      .map(({ contextType }) => contextType);
  }

  /** The real side panel, once it is open. Only a second connection to the browser lists it. */
  async sidePanel() {
    await expect.poll(() => this.openPanels()).toContain('SIDE_PANEL');
    const [port] = readFileSync(join(this.profile, 'DevToolsActivePort'), 'utf8').split('\n');
    const browser = await chromium.connectOverCDP(`http://127.0.0.1:${port}`);
    const find = () =>
      browser
        .contexts()[0]
        .pages()
        .find((page) => page.url().endsWith('/sidepanel.html'));
    await expect.poll(find).toBeTruthy();
    return find();
  }
}
