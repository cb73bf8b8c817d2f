import { signal } from '@preact/signals';

export const isList = signal(false);
export const isDiscovering = signal(false);
