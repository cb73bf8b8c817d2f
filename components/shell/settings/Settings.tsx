import { useSignal } from '@preact/signals';
import {
  ArrowLeft,
  BookOpen,
  DatabaseBackup,
  Keyboard,
  type LucideIcon,
  SlidersHorizontal,
  Sparkles,
  Wrench,
} from 'lucide-preact';
import type { ComponentType, JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import type { SettingsPageId, SettingsSection } from '@/components/library/feature';
import { Boundary } from '@/components/ui/Boundary';
import { lazyView } from '@/components/ui/lazy-view';
import { FEATURE_SECTIONS } from '../features';
import { CapturingSection, HostSection } from './ConfigSections';
import { PadSection } from './PadSection';
import '@/components/ui/settings.css';
import './settings-pages.css';

const OWN_SECTIONS: SettingsSection[] = [
  { id: 'pad', page: 'keys', order: 10, load: async () => PadSection },
  { id: 'capturing', page: 'general', order: 32, load: async () => CapturingSection },
  { id: 'host', page: 'advanced', order: 90, load: async () => HostSection },
];
const SECTIONS = [...OWN_SECTIONS, ...FEATURE_SECTIONS].sort((a, b) => a.order - b.order);

/**
 * Leads to the section that the address names. It is drawn after the browser has looked for it, and the sections above
 * grow as their settings arrive, so its place is held until the user does something.
 */
function useArrival(id: string): void {
  useEffect(() => {
    const section = document.getElementById(id);
    if (!section) return void scrollTo(0, 0);
    const holding = new ResizeObserver(() => section.scrollIntoView({ block: 'nearest' }));
    holding.observe(section.parentElement ?? section);
    section.focus({ preventScroll: true });
    const ending = new AbortController();
    for (const type of ['wheel', 'pointerdown', 'keydown'])
      addEventListener(type, () => holding.disconnect(), { signal: ending.signal });
    return () => {
      ending.abort();
      holding.disconnect();
    };
  }, [id]);
}

/** They show together, so that none pushes another down. One whose code does not load says so in its place. */
function sectionsOf(pageId: SettingsPageId): ComponentType<{ target: string }> {
  return lazyView(async () => {
    const loaded = await Promise.all(
      SECTIONS.filter(({ page }) => page === pageId).map(async ({ id, load }) => ({
        id,
        Section: await load().catch(() => lazyView(load)),
      })),
    );
    return function Sections({ target }: { target: string }) {
      useArrival(target);
      return (
        <>
          {loaded.map(({ id, Section }) => (
            <div key={id} id={id} class="settings-place" tabIndex={-1}>
              <Boundary name="This section">
                <Section />
              </Boundary>
            </div>
          ))}
        </>
      );
    };
  });
}

interface SettingsPage {
  id: SettingsPageId;
  label: string;
  icon: LucideIcon;
  about?: string;
}

const PAGE_LIST: SettingsPage[] = [
  { id: 'general', label: 'General', icon: SlidersHorizontal },
  { id: 'reading', label: 'Sources and PDFs', icon: BookOpen },
  { id: 'safety', label: 'Backup and sync', icon: DatabaseBackup },
  {
    id: 'ai',
    label: 'AI',
    icon: Sparkles,
    about: 'Saving, outlining, exporting and checking quotations all work without it.',
  },
  { id: 'keys', label: 'Keys', icon: Keyboard, about: 'Keys are quicker than the mouse, but nothing needs them.' },
  {
    id: 'advanced',
    label: 'Advanced',
    icon: Wrench,
    about: 'For programmers, and for finding a fault. Everyday work needs nothing here.',
  },
];
const PAGES = PAGE_LIST.map((page) => ({ ...page, Sections: sectionsOf(page.id) }));

/** The address ends in the id of a page, or of a section, which opens its page. */
export function Settings(): JSX.Element {
  const target = useSignal(location.hash.slice(1));
  useEffect(() => {
    const follow = (): string => (target.value = location.hash.slice(1));
    follow();
    addEventListener('hashchange', follow);
    return () => removeEventListener('hashchange', follow);
  }, []);
  const pageId = SECTIONS.find(({ id }) => id === target.value)?.page ?? target.value;
  const shown = (PAGES.find(({ id }) => id === pageId) ?? PAGES[0]) as (typeof PAGES)[number];

  return (
    <div class="settings-pages">
      <nav class="side-links" aria-label="Settings">
        <strong class="row">
          <img src="/icon/icon.svg" alt="" width={24} height={24} />
          Settings
        </strong>
        {PAGES.map(({ id, label, icon: Icon }) => (
          <a key={id} href={`#${id}`} aria-current={id === shown.id ? 'page' : undefined}>
            <Icon aria-hidden />
            {label}
          </a>
        ))}
        <a class="way-back" href="/workspace.html">
          <ArrowLeft aria-hidden />
          Workspace
        </a>
      </nav>
      <main class="stack">
        <header class="field">
          <h1>{shown.label}</h1>
          {shown.about && <p class="quiet">{shown.about}</p>}
        </header>
        <shown.Sections key={shown.id} target={target.value} />
      </main>
    </div>
  );
}
