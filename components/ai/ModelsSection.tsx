import type { JSX } from 'preact';
import { useQuery } from '@/components/library/use-query';
import { Section } from '@/components/ui/Section';
import { modelSettings } from '@/lib/ai/store/model-account';
import { AccountForm } from './AccountForm';
import { ModelPicker } from './ModelPicker';

export function ModelsSection(): JSX.Element | null {
  const settings = useQuery(modelSettings, []);
  if (settings === undefined) return null;
  return (
    <Section
      title="Models"
      about="Optional. With a model, ARGUS answers questions from your library and checks links. Calls go straight from this browser to the provider, and never hold a private note."
    >
      <AccountForm saved={settings} />
      {settings && <ModelPicker settings={settings} />}
    </Section>
  );
}
