import { defineConfig, type UserManifest } from 'wxt';
import { EXTENSION_KEY, FIREFOX_ID } from './lib/protocol/identity';
import { ACTION_LABELS, PAD_ACTIONS, type PadAction } from './lib/protocol/pad';
import { panelChunkOf } from './scripts/chunks';
import { noteBundledPackages, writeLicences } from './scripts/licences';
import { refuseOwnPaths } from './scripts/own-paths';

type SuggestedKeys = Partial<Record<PadAction, { default: string; mac?: string }>>;

/** Chromium lets a manifest suggest four keys, and no function key. These are the digits of the pad's buttons. */
const SUGGESTED_KEYS: SuggestedKeys = {
  capture_green: { default: 'Ctrl+Shift+7' },
  capture_orange: { default: 'Ctrl+Shift+8' },
  capture_red: { default: 'Ctrl+Shift+9' },
};

const OTHER_COMMANDS = {
  open_composer: {
    description: 'Ask about the selection',
    // Windows keeps Ctrl+Shift+0 for changing the input language.
    suggested_key: { default: 'Ctrl+Shift+0', windows: 'Ctrl+Shift+6' },
  },
  capture_region: { description: 'Capture region' },
};

function padCommands(keys: SuggestedKeys): UserManifest['commands'] {
  return Object.fromEntries(
    PAD_ACTIONS.map((action) => {
      const key = keys[action];
      return [action, { description: ACTION_LABELS[action], ...(key && { suggested_key: key }) }];
    }),
  );
}

function forChromium(mode: string): UserManifest {
  return {
    // A store gives the extension an id of its own, and refuses a key.
    ...(mode !== 'store' && { key: EXTENSION_KEY }),
    minimum_chrome_version: '130',
    commands: { ...padCommands(SUGGESTED_KEYS), ...OTHER_COMMANDS },
    mime_types_handler: { 'application/pdf': { handler_url: 'reader.html', can_embed: true } },
  };
}

const FOR_FIREFOX: UserManifest = {
  browser_specific_settings: {
    gecko: {
      id: FIREFOX_ID,
      strict_min_version: '153.0',
      // Mozilla counts whatever leaves the browser, also for the host or for the user's own model.
      data_collection_permissions: { required: ['browsingActivity', 'websiteContent'] },
    },
  },
  // Firefox opens its sidebar for a command, and never for a key that a page saw.
  commands: {
    // On a Mac, a manifest's Ctrl is Command, which the pad does not send.
    ...padCommands({ ...SUGGESTED_KEYS, toggle_panel: { default: 'Ctrl+Shift+F5', mac: 'MacCtrl+Shift+F5' } }),
    ...OTHER_COMMANDS,
  },
};

export default defineConfig({
  // Without auto-imports, the import rules see every edge.
  imports: false,
  manifestVersion: 3,
  zip: { artifactTemplate: 'argus-{{version}}-{{browser}}.zip', sourcesTemplate: 'argus-{{version}}-sources.zip' },
  vite: () => ({
    plugins: [noteBundledPackages()],
    worker: { format: 'es', plugins: () => [noteBundledPackages()] },
    resolve: { alias: { react: 'preact/compat', 'react-dom': 'preact/compat' } },
    oxc: { jsx: { runtime: 'automatic', importSource: 'preact' } },
    build: {
      target: 'chrome130',
      // Chunks load from the disk, and the large ones only when their screen is opened.
      chunkSizeWarningLimit: 2000,
      modulePreload: { polyfill: false },
      rolldownOptions: { checks: { moduleLevelDirective: false } },
    },
  }),
  hooks: {
    'vite:build:extendConfig': (entrypoints, { build }) => {
      if (!entrypoints.some(({ type }) => type === 'sidepanel') || !build) return;
      const options = (build.rollupOptions ??= {});
      options.output = {
        ...options.output,
        codeSplitting: { groups: [{ name: panelChunkOf, debugName: 'panel' }], includeDependenciesRecursively: false },
      };
    },
    'build:before': ({ config }) => {
      // WXT sets this to the mode, and Vite takes any other word for development.
      if (config.command === 'build') process.env.NODE_ENV = 'production';
    },
    'build:done': ({ config }) => {
      writeLicences(config.outDir);
      if (config.command === 'build') refuseOwnPaths(config.outDir, config.root);
    },
  },
  manifest: ({ browser, mode }) => ({
    name: 'ARGUS',
    ...(browser === 'firefox' ? FOR_FIREFOX : forChromium(mode)),
    action: { default_title: 'Open the ARGUS panel' },
    permissions: [
      'alarms',
      'contextMenus',
      'downloads',
      'nativeMessaging',
      'notifications',
      ...(browser === 'firefox' ? [] : ['downloads.ui' as const, 'offscreen']),
      'scripting',
      'storage',
      'tabs',
      'unlimitedStorage',
      'webNavigation',
    ],
    host_permissions: ['<all_urls>'],
    content_scripts: [
      {
        js: ['every-frame.js'],
        matches: ['<all_urls>'],
        all_frames: true,
        match_origin_as_fallback: true,
        run_at: 'document_start',
      },
    ],
    // pdf.js decodes scanned images and colour profiles in WebAssembly.
    content_security_policy: { extension_pages: "script-src 'self' 'wasm-unsafe-eval'; object-src 'self'" },
    // `use_dynamic_url` would hide these from sites, but Chromium then blocks their frames on a page with an embedder policy.
    web_accessible_resources: [
      { resources: ['finding.html', 'composer.html', 'review.html', 'note.html', 'bar.js'], matches: ['<all_urls>'] },
    ],
  }),
});
