import type { JSX } from 'preact';
import { modelSettings } from '@/lib/store/model-account';
import { useQuery } from '../library/use-query';
import { Section } from '../settings/Section';
import { AccountForm } from './AccountForm';
import { ModelChoices } from './ModelChoices';

export function ModelsSection(): JSX.Element | null {
  const settings = useQuery(modelSettings, []);
  if (settings === undefined) return null;
  return (
    <Section
      title="Models"
      about="Optional. With a model, ARGUS answers questions from your library and checks links. Calls go straight from this browser to the provider, and never hold a private note."
    >
      <AccountForm saved={settings} />
      {settings && <ModelChoices settings={settings} />}
    </Section>
  );
}
