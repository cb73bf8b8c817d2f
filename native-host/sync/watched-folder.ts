import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf, Refusal } from '@/lib/text/refusal';
import { FolderOnDisk } from './folder-on-disk';
import { SyncPlace } from './sync-place';

const GLANCE_MS = 400;

/** A file that is written over in place shows only in a whole listing. */
const GLANCES_PER_LISTING = 10;

/** The sync folder that the configuration names now. It is polled, since network drives send no events. */
export class WatchedFolder {
  private folder: FolderOnDisk | undefined;
  private readonly places: SyncPlace[] = [];
  private readonly filePlaces: SyncPlace[] = [];

  constructor(
    private readonly mirrorFolder: string,
    private readonly onChange: () => void,
  ) {}

  get path(): string | null {
    return this.folder?.place.path ?? null;
  }

  get isBusy(): boolean {
    return [...this.places, ...this.filePlaces].some(({ isBusy }) => isBusy);
  }

  /** With null, sync is off. */
  follow(path: string | null): void {
    if (path === this.path) return;
    this.folder = path === null ? undefined : new FolderOnDisk(this.placeAt(path));
    if (this.folder) void this.watch(this.folder);
  }

  /** A call names the folder that it means, so that a round which began in one never ends in another. */
  at(path: string): FolderOnDisk {
    if (!this.folder || path !== this.path) throw new Refusal('The sync folder has been changed.');
    return this.folder;
  }

  /** Kept files take turns of their own, so that one which must first be downloaded holds up no row. */
  placeOfKeptFiles(path: string): SyncPlace {
    return this.placeAt(this.at(path).place.path, this.filePlaces);
  }

  /** A path keeps its place, so that choosing a hung drive again and again takes no further thread. */
  placeAt(path: string, places = this.places): SyncPlace {
    const place = places.find((known) => known.path === path) ?? new SyncPlace(path, this.mirrorFolder);
    if (!places.includes(place)) places.push(place);
    return place;
  }

  private async watch(folder: FolderOnDisk): Promise<void> {
    let [glance, listing] = ['', ''];
    for (let glancesLeft = 0; folder === this.folder; await sleep(GLANCE_MS, undefined, { ref: false })) {
      const before = { glance, listing };
      glance = await folder.glance().catch(messageOf);
      if (glance === before.glance && --glancesLeft > 0) continue;
      listing = await folder.list().then((files) => JSON.stringify(files), messageOf);
      // A file that has just come may still be growing.
      glancesLeft = listing === before.listing ? GLANCES_PER_LISTING : 0;
      if (listing !== before.listing && folder === this.folder) this.onChange();
    }
  }
}
