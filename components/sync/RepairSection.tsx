import { useSignal } from '@preact/signals';
import { Stethoscope, Wrench } from 'lucide-preact';
import type { JSX } from 'preact';
import { Button } from '@/components/ui/Button';
import { withProgress } from '@/components/ui/progress';
import { Section } from '@/components/ui/Section';
import { type Breach, describeBreaches } from '@/lib/model/breaches';
import { checkLibrary, repairLibrary } from '@/lib/store/check-library';
import { finishUpgrade } from '@/lib/store/upgrade';
import { counted } from '@/lib/text/excerpt';

interface Outcome {
  summary: string;
  breaches: Breach[];
  canRepair?: boolean;
}

async function check(report: (done: number) => void): Promise<Outcome> {
  await finishUpgrade();
  const breaches = await checkLibrary(report);
  if (breaches.length === 0) return { summary: 'All is in order.', breaches };
  return { summary: `Found ${counted(breaches.length, 'problem')}:`, breaches, canRepair: true };
}

async function repair(report: (done: number) => void): Promise<Outcome> {
  const { found, left } = await repairLibrary(report);
  const mended = `Repaired ${counted(Math.max(0, found.length - left.length), 'problem')}.`;
  const rest = left.length === 0 ? 'All is in order.' : 'Only restoring a backup can mend this:';
  return { summary: `${mended} ${rest}`, breaches: left };
}

export function RepairSection(): JSX.Element {
  const outcome = useSignal<Outcome | undefined>(undefined);
  const run = (title: string, work: typeof check) => async (): Promise<void> => {
    outcome.value = await withProgress(title, work);
  };

  const { summary, breaches = [], canRepair } = outcome.value ?? {};
  return (
    <Section
      title="Check and repair"
      about="Looks for damage and loose ends in the library, such as a capture whose theme is gone. A repair deletes no words of yours, but cannot be undone. If you have a backup from before the damage, restore that first."
    >
      <div class="row wrap">
        <Button icon={Stethoscope} onClick={run('Checking the library', check)}>
          Check the library
        </Button>
        {canRepair && (
          <Button look="primary" icon={Wrench} onClick={run('Repairing the library', repair)}>
            Repair
          </Button>
        )}
      </div>
      <div class="field" role="status">
        {summary && <p>{summary}</p>}
        {describeBreaches(breaches).map((sentence) => (
          <p key={sentence} class="quiet">
            {sentence}.
          </p>
        ))}
      </div>
    </Section>
  );
}
