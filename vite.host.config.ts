import { chmodSync, copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { defineConfig, normalizePath, type Plugin } from 'vite';
import { KEY_HELPERS } from './native-host/keys/key-helpers.ts';
import { noteBundledPackages, writeLicences } from './scripts/licences.ts';

const root = import.meta.dirname;

/** The helpers arrive from npm without their run bit, and a virus scanner may have removed or locked one since. */
const copyKeyHelpers: Plugin = {
  name: 'copy-key-helpers',
  applyToEnvironment: ({ name }) => name === 'ssr',
  writeBundle({ dir = '' }) {
    chmodSync(join(dir, 'argus.mjs'), 0o755);
    for (const helper of Object.values(KEY_HELPERS)) {
      try {
        copyFileSync(join(root, 'node_modules/node-global-key-listener/bin', helper), join(dir, helper));
        chmodSync(join(dir, helper), 0o755);
      } catch {
        this.warn(`${helper} cannot be copied, so this build has no global keys on its system.`);
      }
    }
  },
};

const withoutTls: Plugin = {
  name: 'without-tls',
  enforce: 'pre',
  resolveId: (id, importer) =>
    ['https', 'tls'].includes(id) && normalizePath(importer ?? '').includes('/node_modules/ws/')
      ? join(root, 'native-host/server/no-tls.ts')
      : null,
};

/** Bundles every dependency, so that the installed copy of the host runs with no node_modules. */
export default defineConfig({
  resolve: { alias: { '@': root } },
  // The standalone board, which the host serves.
  publicDir: '.output/board',
  plugins: [
    copyKeyHelpers,
    withoutTls,
    noteBundledPackages(),
    { name: 'write-licences', writeBundle: ({ dir = '' }) => writeLicences(dir) },
  ],
  // `ws` would otherwise look for two optional native modules.
  define: { 'process.env.WS_NO_BUFFER_UTIL': 'true', 'process.env.WS_NO_UTF_8_VALIDATE': 'true' },
  ssr: { noExternal: true },
  logLevel: 'warn',
  build: { ssr: true, target: 'node20', outDir: '.output/host' },
  environments: {
    ssr: {
      build: {
        rolldownOptions: {
          input: {
            argus: 'native-host/cli/argus.ts',
            host: 'native-host/start-host.ts',
            'key-listener': 'native-host/keys/key-listener.ts',
          },
          output: { entryFileNames: '[name].mjs', chunkFileNames: 'chunk-[name].mjs' },
        },
      },
    },
    // Node 20 can keep the compiled form of a script, and not of a module.
    script: {
      consumer: 'server',
      resolve: { noExternal: true },
      define: { 'import.meta.dirname': '__dirname' },
      build: {
        emptyOutDir: false,
        copyPublicDir: false,
        rolldownOptions: {
          input: 'native-host/host.ts',
          external: ['./word-file'],
          makeAbsoluteExternalsRelative: false,
          output: {
            format: 'cjs',
            entryFileNames: 'host.cjs',
            codeSplitting: false,
            dynamicImportInCjs: false,
            paths: { './word-file': './word.cjs' },
          },
        },
      },
    },
    // The writer for Word would double that script, which is read at every start.
    word: {
      consumer: 'server',
      resolve: { noExternal: true },
      build: {
        emptyOutDir: false,
        copyPublicDir: false,
        rolldownOptions: {
          input: 'lib/exchange/write/word-file.ts',
          output: { format: 'cjs', entryFileNames: 'word.cjs', codeSplitting: false },
        },
      },
    },
  },
  builder: {
    sharedPlugins: true,
    async buildApp(builder) {
      for (const [name, environment] of Object.entries(builder.environments)) {
        if (name !== 'client') await builder.build(environment);
      }
    },
  },
});
