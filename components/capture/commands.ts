import { Crop, Grid3x3, Power, Quote } from 'lucide-preact';
import { askForCitationForm } from '@/components/cards/citation-form';
import type { FeatureCommands, PaletteCommand } from '@/components/library/feature';
import { SELECT_ALL } from '@/components/library/selection';
import { useStored } from '@/components/library/use-stored';
import { sendMessage } from '@/lib/browser/messages';
import { effectiveConfig } from '@/lib/browser/settings';
import { switchSite } from '@/lib/browser/sites-off';
import { ACTION_LABELS, PAD_ACTIONS } from '@/lib/protocol/pad';
import { type SiteState, useSite } from './highlights/SiteSwitch';

function siteCommands({ site, isOff }: SiteState): PaletteCommand[] {
  const to = isOff ? 'on' : 'off';
  return site
    ? [{ id: 'capture.switch-site', label: `Switch ${to} for ${site}`, icon: Power, run: () => switchSite(site, to) }]
    : [];
}

export const CAPTURE_COMMANDS: FeatureCommands = {
  useCommands() {
    const keybinds = useStored(effectiveConfig)?.keybinds;
    return [
      { id: 'capture.region', label: 'Capture region', icon: Crop, run: () => sendMessage('captureRegion') },
      { id: 'capture.citation-form', label: 'Cite copied quotes as…', icon: Quote, run: () => askForCitationForm() },
      ...siteCommands(useSite()),
      ...PAD_ACTIONS.map((action) => ({
        id: `pad.${action}`,
        label: ACTION_LABELS[action],
        icon: Grid3x3,
        chord: keybinds?.[action],
        run: () => sendMessage('pressButton', action),
      })),
    ];
  },
  toolBoxes: [{ heading: 'Feed', route: 'feed', tabId: 'feed', tools: [SELECT_ALL] }],
};
