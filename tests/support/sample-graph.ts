import { WEIGHTS } from '../../lib/model/weight';

const THEMES = ['Sleep', 'Attention', 'Diet and the brain', 'Methods', 'Exercise', 'Ageing', 'Stress', 'Language'];
const SUBTOPICS = ['Memory', 'Mood', 'Children', 'Replications', 'Open questions'];
const SUBJECTS = ['Short naps', 'Late meals', 'Morning light', 'Spaced lessons', 'Brisk walks', 'Noisy classrooms'];
const EFFECTS = ['improved', 'did not change', 'weakened', 'predicted'];
const OUTCOMES = ['recall a week later', 'mood in most volunteers', 'attention, though the sample was small', 'sleep'];
const RELATIONSHIPS = ['supports', 'contradicts', 'extends', 'see also'];

/** Captures and connections for `stock`, the same each time. Three connections in four stay within a subtopic. */
export function sampleGraph({ count, themes, subtopics, connections }) {
  let seed = 1;
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const pick = (list, skew = 1) => list[Math.floor(random() ** skew * list.length)];
  const captures = Array.from({ length: count }, () => ({
    text: `${pick(SUBJECTS)} ${pick(EFFECTS)} ${pick(OUTCOMES)}.`,
    weight: pick(WEIGHTS, 1.6),
    theme: pick(THEMES.slice(0, themes), 1.2),
    subtopic: pick(SUBTOPICS.slice(0, subtopics), 1.2),
  }));
  const all = [...captures.keys()];
  const links = Array.from({ length: connections }, () => {
    const from = pick(all);
    const { theme, subtopic } = captures[from];
    const beside = all.filter((index) => captures[index].theme === theme && captures[index].subtopic === subtopic);
    return [from, pick(random() < 0.75 ? beside : all), pick(RELATIONSHIPS)];
  });
  return [captures, links.filter(([from, to]) => from !== to)];
}
