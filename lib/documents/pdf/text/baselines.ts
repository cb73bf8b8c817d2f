// Some signs are printed off the line that they are read with, and would be grouped with another. A drop capital "T"
// that stands on the third line of its paragraph is moved up to the first, where it joins "he study". Tall brackets,
// ornaments and vertical writing are treated likewise.
import { chain } from '../drawing/chain';
import type { Run } from './runs';
import { UNSPACED } from './scripts';

/** A drop capital stands on the second or third line, and belongs to the first. */
function raiseDropCapital(run: Run, next: Run | undefined): Run {
  if (!next || run.size < next.size * 1.8 || !/^[“‘"]?\p{Lu}$/u.test(run.text)) return run;
  const rise = run.baseline - next.baseline;
  const isBeside = Math.abs(next.left - run.right) < next.size && rise > next.size / 2 && rise < run.size;
  if (!isBeside) return run;
  next.followsSpace = false;
  return { ...run, baseline: next.baseline, size: next.size, right: next.left };
}

/** An ornament in large type, such as the square before a heading, would draw the line under it into its own. */
function shrinkOrnament(run: Run, next: Run | undefined): Run {
  if (!next || run.size < next.size * 1.5 || !/^[■□▪●◆•►▶]$/.test(run.text)) return run;
  return Math.abs(run.baseline - next.baseline) < next.size
    ? { ...run, baseline: next.baseline, size: next.size }
    : run;
}

/** Word processors and browsers write down the page by placing upright characters one under another. */
function turnStackedCharacters(runs: Run[]): Run[] {
  const isCharacter = (run: Run): boolean => run.angle === 0 && run.text.length === 1;
  const stacks = chain(runs, (next, last) => {
    const isBelow = Math.abs(next.baseline - last.baseline - next.size) < next.size * 0.7;
    return isCharacter(next) && isCharacter(last) && isBelow && Math.abs(next.left - last.left) < next.size * 0.7;
  });
  const isLine = (stack: Run[] = []): boolean => stack.filter((run) => UNSPACED.test(run.text)).length >= 3;
  return stacks.flatMap((stack, index) => {
    const [first, before] = [stack[0] as Run, stacks[index - 1]];
    const isLastLine =
      isCharacter(first) && isLine(before) && Math.abs(first.baseline - (before?.[0]?.baseline ?? 0)) < 1;
    if (!isLine(stack) && !isLastLine) return stack;
    return stack.map((run) => {
      const left = run.baseline - run.size * 0.88;
      const baseline = -first.left - run.size * 0.18;
      return { ...run, angle: 270, left, right: left + run.size, baseline, followsSpace: false };
    });
  });
}

const isTall = (run: Run): boolean => /^[()[\]{}⟨⟩|∑∏∫√\p{Cc} ]+$/u.test(run.text);

/** TeX hangs tall brackets and operators from their top, well above the line that they belong to. */
function lowerTallSign(run: Run, index: number, runs: Run[]): Run {
  if (!isTall(run)) return run;
  const beside = [runs.slice(index + 1, index + 4), runs.slice(Math.max(0, index - 3), index).reverse()]
    .flat()
    .find((other) => {
      const [drop, gap] = [other.baseline - run.baseline, Math.max(other.left - run.right, run.left - other.right)];
      return (
        !isTall(other) &&
        other.size > run.size * 0.85 &&
        drop > run.size * 0.6 &&
        drop < run.size * 1.5 &&
        Math.abs(gap) < run.size
      );
    });
  const isOnLine = [runs[index - 1], runs[index + 1]].some(
    (other) => other && !isTall(other) && Math.abs(other.baseline - run.baseline) < 0.5,
  );
  return beside && !isOnLine ? { ...run, baseline: beside.baseline } : run;
}

/** Puts each run on the line that it is read with, where it is printed off that line. */
export function withBaselinesMended(runs: Run[]): Run[] {
  return turnStackedCharacters(
    runs
      .map((run, index) => shrinkOrnament(raiseDropCapital(run, runs[index + 1]), runs[index + 1]))
      .map(lowerTallSign),
  );
}
