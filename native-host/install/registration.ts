import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { z } from 'zod';
import { EXTENSION_ID, FIREFOX_ID, HOST_NAME } from '@/lib/protocol/identity';
import { Refusal } from '@/lib/text/refusal';
import { readRecord, writeRecord } from '../system/files';
import { HOME } from '../system/home';
import { BROWSERS, type Browser, browserNamed, CHROMIUM_FAMILY } from './browsers';
import { HOST_LAUNCHER } from './launcher';

/** One place where a browser looks for the host. On Windows a registry key names the manifest. */
const registrationSchema = z.object({
  label: z.string(),
  manifest: z.string(),
  registryKeys: z.array(z.string()),
  isFirefox: z.boolean().optional(),
});
export type Registration = z.infer<typeof registrationSchema>;

export const manifestSchema = z.object({
  path: z.string(),
  allowed_origins: z.array(z.string()).default([]),
  allowed_extensions: z.array(z.string()).default([]),
});

const manifestIn = (dataFolder: string, folder = 'NativeMessagingHosts'): string =>
  join(dataFolder, folder, `${HOST_NAME}.json`);

function registryKeysOf(browsers: Browser[]): string[] {
  if (process.platform !== 'win32') return [];
  return [
    ...new Set(browsers.map(({ win32 }) => `HKCU\\Software\\${win32.registryKey}\\NativeMessagingHosts\\${HOST_NAME}`)),
  ];
}

export function dataFolderOf({ linux, darwin, win32, isFirefox }: Browser): string {
  if (process.platform === 'win32') return join(HOME.root, 'manifests', win32.registryKey);
  if (process.platform === 'darwin') return join(homedir(), 'Library/Application Support', darwin.dataFolder);
  if (isFirefox) return join(homedir(), linux.dataFolder);
  return join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), linux.dataFolder);
}

export function browserRegistration(browser: Browser): Registration {
  const { label, isFirefox } = browser;
  const folder = isFirefox && process.platform === 'linux' ? 'native-messaging-hosts' : undefined;
  return {
    label,
    isFirefox,
    manifest: manifestIn(dataFolderOf(browser), folder),
    registryKeys: registryKeysOf([browser]),
  };
}

/** Windows reads the registry alone, so there a profile's registration holds for the whole browser. */
function profileRegistration(userDataDir: string, browsers = CHROMIUM_FAMILY): Registration {
  const folder = resolve(userDataDir);
  return { label: `the profile ${folder}`, manifest: manifestIn(folder), registryKeys: registryKeysOf(browsers) };
}

/** What a browser needs to find the host from ARGUS's own profile. */
export function ownProfileRegistrations(browser: Browser): Registration[] {
  // The registry must not come to depend on a profile, which the user may delete.
  if (process.platform === 'win32') return CHROMIUM_FAMILY.map(browserRegistration);
  return [browser.ignoresProfileHosts ? browserRegistration(browser) : profileRegistration(HOME.profile)];
}

/** The one that a command's options name. */
export function chosenRegistration(options: { browser?: string; 'user-data-dir'?: string }): Registration | undefined {
  const browser = options.browser === undefined ? undefined : browserNamed(options.browser);
  if (options['user-data-dir'] === '') throw new Refusal('--user-data-dir needs a folder');
  if (options['user-data-dir'] && browser?.isFirefox)
    throw new Refusal('Firefox registers a host for all of its profiles. Leave out --user-data-dir');
  if (options['user-data-dir'] && !browser?.ignoresProfileHosts)
    return profileRegistration(options['user-data-dir'], browser && [browser]);
  return browser && browserRegistration(browser);
}

const remembered = (): Registration[] => readRecord(HOME.registrations, z.array(registrationSchema)) ?? [];
const rememberedBesides = ({ manifest }: Registration): Registration[] =>
  remembered().filter((other) => other.manifest !== manifest);

/** Those in the browsers' usual places, and those in profiles that `install` was given. */
export function existingRegistrations(): Registration[] {
  const all = [...Object.values(BROWSERS).map(browserRegistration), ...remembered()];
  return [...new Map(all.map((place) => [place.manifest, place])).values()].filter(({ manifest }) =>
    existsSync(manifest),
  );
}

export const originOf = (extensionId: string): string => `chrome-extension://${extensionId}/`;

/** The others that one of its registry keys has named. A key names one manifest at a time. */
function rivalsOf(registration: Registration): Registration[] {
  return rememberedBesides(registration).filter(({ registryKeys }) =>
    registryKeys.some((key) => registration.registryKeys.includes(key)),
  );
}

function setKey(key: string, manifest: string): void {
  execFileSync('reg', ['add', key, '/ve', '/t', 'REG_SZ', '/d', manifest, '/f'], { stdio: 'pipe' });
}

export function register(registration: Registration, extensionId = EXTENSION_ID): void {
  // An upgrade must not shut out a store's copy that was admitted before.
  const admitted = [registration, ...rivalsOf(registration)].flatMap(
    ({ manifest }) => readRecord(manifest, manifestSchema)?.allowed_origins ?? [],
  );
  writeRecord(registration.manifest, {
    name: HOST_NAME,
    description: 'ARGUS: global keys, the copy on disk and the local socket',
    path: HOST_LAUNCHER,
    type: 'stdio',
    ...(registration.isFirefox
      ? { allowed_extensions: [FIREFOX_ID] }
      : { allowed_origins: [...new Set([...admitted, originOf(extensionId), originOf(EXTENSION_ID)])] }),
  });
  for (const key of registration.registryKeys) setKey(key, registration.manifest);
  writeRecord(HOME.registrations, [...rememberedBesides(registration), registration]);
}

export function isInRegistry(key: string): boolean {
  return spawnSync('reg', ['query', key, '/ve']).status === 0;
}

export function unregister(registration: Registration): void {
  for (const key of registration.registryKeys.filter(isInRegistry)) {
    const heir = rivalsOf(registration).findLast(({ registryKeys }) => registryKeys.includes(key));
    if (heir) setKey(key, heir.manifest);
    else execFileSync('reg', ['delete', key, '/f'], { stdio: 'pipe' });
  }
  rmSync(registration.manifest, { force: true });
  if (existsSync(HOME.registrations)) writeRecord(HOME.registrations, rememberedBesides(registration));
}
