import { defineConfig } from 'vite';

/** Bundles every dependency, so that the installed copy of the host runs with no node_modules. */
export default defineConfig({
  resolve: { alias: { '@': import.meta.dirname } },
  publicDir: false,
  ssr: { noExternal: true },
  build: {
    ssr: true,
    target: 'node20',
    outDir: '.output/host',
    rolldownOptions: {
      input: { argus: 'native-host/argus.ts' },
      output: { entryFileNames: '[name].mjs', chunkFileNames: 'chunks/[name].mjs' },
    },
  },
});
