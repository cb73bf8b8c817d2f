// The name of a folder says where its code may run. docs/programmers/architecture.md has the table.
const inFolder = (...names) => `^lib/(.+/|)(${names.join('|')})/`;
const NOT_PURE = inFolder('store', 'page', 'background', 'browser', 'jobs');
const PURE = { path: '^lib/', pathNot: NOT_PURE };
const EXTENSION_API = 'node_modules/(wxt|@wxt-dev|@webext-core)/';
const DEXIE = 'node_modules/dexie/';

const forbid = (name, from, to) => ({ name, severity: 'error', from, to });

/** These know no feature, and each may use only those before it. */
const FOUNDATIONS = ['text', 'model', 'protocol', 'store', 'browser', 'ai'];
const foundationRules = FOUNDATIONS.map((name, index) =>
  forbid(
    `${name}-knows-no-feature`,
    { path: `^lib/${name}/` },
    { path: '^lib/', pathNot: `^lib/(${FOUNDATIONS.slice(0, index + 1).join('|')})/` },
  ),
);

module.exports = {
  forbidden: [
    forbid('no-circle-of-files', {}, { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } }),
    {
      ...forbid('no-circle-of-folders', { path: '^(lib|components|native-host)/' }, { circular: true }),
      scope: 'folder',
    },
    forbid('no-unresolved', {}, { couldNotResolve: true, pathNot: '\\?(url|inline|raw|worker)' }),
    ...foundationRules,
    forbid('pure-imports-pure', PURE, { path: NOT_PURE }),
    forbid('pure-has-no-platform', PURE, { path: [EXTENSION_API, DEXIE, 'node_modules/@?preact'] }),
    forbid('node-stays-in-the-host', { pathNot: '^native-host/' }, { dependencyTypes: ['core'] }),
    forbid('only-stores-touch-dexie', { pathNot: inFolder('store') }, { path: DEXIE }),
    forbid(
      'only-stores-touch-tables',
      { pathNot: inFolder('store') },
      { path: '^lib/store/database\\.ts$', dependencyTypesNot: ['type-only'] },
    ),
    forbid(
      'page-is-dom-only',
      { path: inFolder('page') },
      { path: [EXTENSION_API, inFolder('store', 'browser', 'background', 'jobs')], reachable: true },
    ),
    forbid(
      'background-is-the-workers',
      { pathNot: [inFolder('background'), '^entrypoints/background/'] },
      { path: inFolder('background') },
    ),
    forbid('host-imports-pure-only', { path: '^native-host/' }, { path: [NOT_PURE, '^(components|entrypoints)/'] }),
    forbid('nothing-imports-the-host', { pathNot: '^native-host/' }, { path: '^native-host/' }),
    forbid('lib-has-no-screens', { path: '^lib/' }, { path: '^(components|entrypoints)/' }),
    forbid('screens-are-no-entrypoints', { path: '^components/' }, { path: '^entrypoints/' }),
    forbid(
      'ui-knows-nothing-of-argus',
      { path: '^components/ui/' },
      { path: '^(lib|components)/', pathNot: '^(components/ui|lib/text)/' },
    ),
    forbid(
      'cards-know-no-screen',
      { path: '^components/(cards|library)/' },
      { path: '^components/', pathNot: '^components/(ui|library|cards)/' },
    ),
    forbid(
      'nothing-imports-the-shell',
      { pathNot: '^(components/shell|entrypoints)/' },
      { path: '^components/shell/' },
    ),
    forbid(
      'the-worker-loads-no-model',
      { path: '^entrypoints/background' },
      { path: 'node_modules/ai/', reachable: true },
    ),
    forbid(
      'board-runs-anywhere',
      { path: '^components/argument/board/' },
      { path: [EXTENSION_API, DEXIE], reachable: true },
    ),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsConfig: { fileName: 'tsconfig.json' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'browser', 'default', 'types'] },
  },
};
