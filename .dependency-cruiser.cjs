const PURE = '^lib/(model|protocol|formats|board|search|graph)/';
const EXTENSION_API = 'node_modules/(wxt|@wxt-dev|@webext-core)/';
const DEXIE = 'node_modules/dexie/';

const forbid = (name, from, to) => ({ name, severity: 'error', from, to });

module.exports = {
  forbidden: [
    forbid('no-cycles', {}, { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } }),
    forbid('no-unresolved', {}, { couldNotResolve: true, pathNot: '\\?(url|inline|raw|worker)' }),
    forbid('pure-imports-pure', { path: PURE }, { path: '^(lib|components|entrypoints|native-host)/', pathNot: PURE }),
    forbid('pure-has-no-platform', { path: PURE }, { path: [EXTENSION_API, DEXIE, 'node_modules/@?preact'] }),
    forbid('node-stays-in-the-host', { pathNot: '^native-host/' }, { dependencyTypes: ['core'] }),
    forbid('only-the-store-touches-dexie', { pathNot: '^lib/store/' }, { path: DEXIE }),
    forbid(
      'only-the-store-touches-tables',
      { pathNot: '^lib/store/' },
      { path: '^lib/store/database\\.ts$', dependencyTypesNot: ['type-only'] },
    ),
    forbid('page-never-reaches-the-store', { path: '^lib/page/' }, { path: '^lib/store/', reachable: true }),
    forbid('page-is-dom-only', { path: '^lib/page/' }, { path: [EXTENSION_API, '^lib/(browser|background)/'] }),
    forbid(
      'host-imports-pure-only',
      { path: '^native-host/' },
      { path: '^(lib|components|entrypoints)/', pathNot: PURE },
    ),
    forbid('nothing-imports-the-host', { pathNot: '^native-host/' }, { path: '^native-host/' }),
    forbid('lib-has-no-screens', { path: '^lib/' }, { path: '^(components|entrypoints)/' }),
    forbid('screens-are-not-the-worker', { path: '^components/' }, { path: '^(entrypoints|lib/background)/' }),
    forbid(
      'model-calls-run-anywhere',
      { path: '^lib/ai/(call-model|connect|embed)\\.ts$' },
      { path: [EXTENSION_API, DEXIE], reachable: true },
    ),
    forbid(
      'the-worker-loads-no-model',
      { path: '^entrypoints/background' },
      { path: 'node_modules/ai/', reachable: true },
    ),
    forbid('board-runs-anywhere', { path: '^components/board/' }, { path: [EXTENSION_API, DEXIE], reachable: true }),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsConfig: { fileName: 'tsconfig.json' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'browser', 'default', 'types'] },
  },
};
