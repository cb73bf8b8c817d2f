import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { freePort } from './free-port';
import { need } from './needs';

/** Syncthing reaches for no other machine with these, which are in place before it first starts. */
const OPTIONS = {
  globalAnnounceEnabled: false,
  localAnnounceEnabled: false,
  announceLANAddresses: false,
  relaysEnabled: false,
  natEnabled: false,
  stunKeepaliveStartS: 0,
  urAccepted: -1,
  crashReportingEnabled: false,
  autoUpgradeIntervalH: 0,
  startBrowser: false,
  setLowPriority: false,
  reconnectionIntervalS: 5,
};

async function newInstance(root) {
  const [home, folder] = [join(root, 'syncthing'), join(root, 'Sync')];
  mkdirSync(join(folder, '.stfolder'), { recursive: true });
  const env = { PATH: process.env.PATH, HOME: root, STNOUPGRADE: '1' };
  // This only makes the keys, and opens no socket.
  execFileSync('syncthing', ['generate', `--home=${home}`, '--no-default-folder', '--skip-port-probing'], {
    env,
    stdio: 'pipe',
  });
  const generated = readFileSync(join(home, 'config.xml'), 'utf8');
  const [version, id] = [/version="(\d+)"/, /<device id="([^"]+)"/].map((pattern) => pattern.exec(generated)[1]);
  return { home, folder, env, version, id, address: `tcp://127.0.0.1:${await freePort()}` };
}

function configure({ home, folder, version, address }, instances) {
  const options = Object.entries({ ...OPTIONS, listenAddress: address });
  writeFileSync(
    join(home, 'config.xml'),
    `<configuration version="${version}">
      <folder id="argus" path="${folder}" type="sendreceive" rescanIntervalS="2" fsWatcherEnabled="false">
        <minDiskFree unit="%">0</minDiskFree>
        ${instances.map(({ id }) => `<device id="${id}"></device>`).join('')}
      </folder>
      ${instances.map((other) => `<device id="${other.id}"><address>${other.address}</address></device>`).join('')}
      <gui enabled="false"></gui>
      <options>${options.map(([name, value]) => `<${name}>${value}</${name}>`).join('')}</options>
    </configuration>`,
  );
}

/** Two real Syncthing instances on loopback that keep two folders alike, from `meet` until `part`. */
export async function syncthingPair() {
  need('syncthing');
  const root = mkdtempSync(join(tmpdir(), 'argus-syncthing-'));
  const instances = [await newInstance(join(root, 'one')), await newInstance(join(root, 'two'))];
  for (const instance of instances) configure(instance, instances);
  let running = [];
  const pair = {
    folders: instances.map(({ folder }) => folder),
    log: '',
    meet() {
      running = instances.map(({ home, env }) => {
        const child = spawn('syncthing', ['serve', `--home=${home}`, '--no-browser', '--no-restart'], { env });
        for (const output of [child.stdout, child.stderr]) output.on('data', (text) => (pair.log += text));
        return { child, closed: once(child, 'close') };
      });
    },
    async part() {
      for (const { child } of running) child.kill();
      await Promise.all(running.splice(0).map(({ closed }) => closed));
    },
    async close() {
      await pair.part();
      rmSync(root, { recursive: true, force: true, maxRetries: 5 });
    },
  };
  return pair;
}
