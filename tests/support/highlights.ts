/** The text that is painted in a page or frame, by the name of its highlight. Use it with `expect.poll`. */
export function painted(page) {
  return page.evaluate(() =>
    Object.fromEntries(
      [...CSS.highlights]
        .filter(([name]) => name !== 'argus-sought')
        .map(([name, ranges]) => [name.replace('argus-', ''), [...ranges].map(String).sort()]),
    ),
  );
}

/** The middle of the first line of a weight's first painted passage, and whether that is in view. */
export function paintedPoint(page, weight = 'green') {
  return page.evaluate((name) => {
    const box = [...(CSS.highlights.get(name) ?? [])][0]?.getClientRects()[0];
    const [x, y] = box ? [box.x + box.width / 2, box.y + box.height / 2] : [-1, -1];
    return { x, y, isInView: y > 0 && y < innerHeight };
  }, `argus-${weight}`);
}
