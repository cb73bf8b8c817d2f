import { signal } from '@preact/signals';
import type { CaptureFilter } from '@/lib/model/capture-filter';

/** What this page's feed and graph show. */
export const filter = signal<CaptureFilter>({});

export function narrow(fields: CaptureFilter): void {
  filter.value = { ...filter.value, ...fields };
}

/** A capture that the feed should scroll to and mark. The feed clears it once it has. */
export const soughtCaptureId = signal<string | null>(null);

/** The tag that this page's list of sources is filtered by. */
export const sourcesTag = signal<string | undefined>(undefined);
