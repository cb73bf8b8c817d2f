import { isDeepStrictEqual } from 'node:util';
import type { HostProblem } from '@/lib/protocol/host-calls';

/** What is wrong now. Each part of the host keeps its own entry up to date. */
export class Problems {
  private readonly byReporter = new Map<string, HostProblem[]>();

  constructor(private readonly onChange: () => void) {}

  /** With no problem, clears what this reporter had said. */
  report(reporter: string, ...problems: HostProblem[]): void {
    if (isDeepStrictEqual(this.byReporter.get(reporter) ?? [], problems)) return;
    this.byReporter.set(reporter, problems);
    this.onChange();
  }

  list(): HostProblem[] {
    const all = [...this.byReporter.values()].flat();
    return [...new Map(all.map((problem) => [problem.message, problem])).values()];
  }
}
