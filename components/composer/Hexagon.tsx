import type { JSX } from 'preact';

const NODES = Array.from({ length: 6 }, (_, index) => {
  const angle = (index * Math.PI) / 3;
  return [14 + 10.5 * Math.sin(angle), 14 - 10.5 * Math.cos(angle)];
});

export function Hexagon({ isThinking }: { isThinking: boolean }): JSX.Element {
  return (
    <svg class={isThinking ? 'hexagon thinking' : 'hexagon'} viewBox="0 0 28 28" aria-hidden="true">
      <polygon points={NODES.join(' ')} />
      {NODES.map(([x, y], index) => (
        <circle key={index} cx={x} cy={y} r="2.6" style={{ '--turn': index }} />
      ))}
    </svg>
  );
}
