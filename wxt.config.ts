import { defineConfig } from 'wxt';
import { EXTENSION_KEY } from './lib/protocol/identity';
import { ACTION_LABELS, PAD_ACTIONS, type PadAction } from './lib/protocol/pad';

/** A manifest may suggest four keys, and no function key. These are the digits of the pad's buttons. */
const SUGGESTED_KEYS: Partial<Record<PadAction, string>> = {
  capture_green: 'Ctrl+Shift+7',
  capture_orange: 'Ctrl+Shift+8',
  capture_red: 'Ctrl+Shift+9',
};

const commands = Object.fromEntries(
  PAD_ACTIONS.map((action) => {
    const key = SUGGESTED_KEYS[action];
    return [action, { description: ACTION_LABELS[action], ...(key && { suggested_key: { default: key } }) }];
  }),
);

export default defineConfig({
  // Without auto-imports, the import rules see every edge.
  imports: false,
  vite: () => ({
    resolve: { alias: { react: 'preact/compat', 'react-dom': 'preact/compat' } },
    oxc: { jsx: { runtime: 'automatic', importSource: 'preact' } },
    build: {
      target: 'chrome130',
      modulePreload: { polyfill: false },
      rolldownOptions: { checks: { moduleLevelDirective: false } },
    },
  }),
  manifest: {
    name: 'ARGUS',
    key: EXTENSION_KEY,
    minimum_chrome_version: '130',
    action: { default_title: 'Open the ARGUS panel' },
    permissions: [
      'alarms',
      'contextMenus',
      'nativeMessaging',
      'notifications',
      'scripting',
      'sidePanel',
      'storage',
      'tabs',
      'unlimitedStorage',
      'webNavigation',
    ],
    host_permissions: ['<all_urls>'],
    commands,
    // pdf.js decodes scanned images and colour profiles in WebAssembly.
    content_security_policy: { extension_pages: "script-src 'self' 'wasm-unsafe-eval'; object-src 'self'" },
    mime_types_handler: { 'application/pdf': { handler_url: 'reader.html', can_embed: true } },
    web_accessible_resources: [{ resources: ['review.html'], matches: ['<all_urls>'] }],
  },
});
