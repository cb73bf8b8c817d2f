import { locateAll } from '@/lib/documents/web/page/anchoring/anchor';
import { isUnderPointer } from '@/lib/documents/web/page/highlights/clicks';
import { PageWatch } from '@/lib/documents/web/page/highlights/page-watch';
import { flash, registerHighlight, styleAdopter } from '@/lib/documents/web/page/highlights/paint';
import { scrollToRange } from '@/lib/documents/web/page/highlights/scroll';
import type { Anchor } from '@/lib/model/anchor';
import { CATEGORIES, CATEGORY_WORDS } from '@/lib/model/critique/categories';
import type { PaintedFinding } from '@/lib/model/critique/critique';
import { excerpt } from '@/lib/text/excerpt';
import css from './findings.css?inline';
import { Tooltip } from './tooltip';

const adoptStyles = styleAdopter(css);

/** Brings words into view, and gives their range if the page has them. */
export async function seek(anchor: Anchor): Promise<Range | undefined> {
  const [location] = await locateAll(document.body, [anchor]);
  if (!location || location.state === 'missing') return undefined;
  scrollToRange(location.range);
  flash(location.range);
  return location.range;
}

/** Keeps findings painted while the page changes. One whose words have changed no longer applies, and is not painted. */
export class FindingPainter {
  readonly #watch = new PageWatch(() => this.#paint());
  readonly #tooltip: Tooltip;
  #findings: PaintedFinding[] = [];
  #painted: (PaintedFinding & { range: Range })[] = [];
  #focusedAt = 0;

  constructor(
    frameUrlOf: (id: string) => Promise<string | null>,
    private readonly isRetired: () => boolean,
  ) {
    this.#tooltip = new Tooltip(frameUrlOf, isRetired);
    const options = { capture: true, passive: true };
    addEventListener('mousemove', (event) => this.#hover(event), options);
    addEventListener('keydown', ({ key }) => key === 'Escape' && this.#tooltip.hide(), options);
    // The scroll that brings a focused finding into view must leave its tooltip.
    addEventListener('scroll', ({ timeStamp }) => timeStamp - this.#focusedAt > 500 && this.#tooltip.hide(), options);
    document.documentElement.addEventListener('mouseleave', () => this.#tooltip.hide());
  }

  show(findings: PaintedFinding[]): void {
    this.#findings = findings;
    this.#tooltip.setStops(
      findings.map(({ id, category, anchor }) => ({
        label: `${CATEGORY_WORDS[category]} finding: ${excerpt(anchor.exact, 120)}`,
        onFocus: async () => {
          const range = await seek(anchor);
          this.#focusedAt = performance.now();
          if (range) await this.#tooltip.show(id, range);
        },
      })),
    );
    this.#watch.checkNow();
  }

  #hover(event: MouseEvent): void {
    const [target] = event.composedPath();
    if (!event.isTrusted || !(target instanceof Node) || this.isRetired()) return;
    const hit = event.buttons === 0 && this.#painted.findLast(({ range }) => isUnderPointer(event, target, range));
    if (hit) void this.#tooltip.show(hit.id, hit.range);
    else this.#tooltip.hide();
  }

  async #paint(): Promise<void> {
    if (this.isRetired()) return this.#watch.stop();
    const findings = this.#findings;
    if (findings.length === 0) this.#watch.stop();
    const anchors = findings.map(({ anchor }) => anchor);
    const locations = document.body ? await locateAll(document.body, anchors) : [];
    this.#painted = findings.flatMap((finding, index) => {
      const location = locations[index];
      return location?.state === 'exact' ? { ...finding, range: location.range } : [];
    });
    adoptStyles(this.#painted.map(({ range }) => range));
    for (const category of CATEGORIES) {
      registerHighlight(
        category,
        this.#painted.flatMap((finding) => (finding.category === category ? finding.range : [])),
        1,
      );
    }
  }
}
