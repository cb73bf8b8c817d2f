export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** A rectangle as the user drew it, in the CSS pixels of a tab's top frame, and how that frame was shown. */
export interface Region {
  box: Box;
  /** `devicePixelRatio`, which includes the browser's zoom. */
  pixelRatio: number;
  /** `innerWidth`: with the scroll bar, as a screenshot is, but cut to a whole number. */
  viewportWidth: number;
  /** What a pinch has brought into view. */
  pinch: { left: number; top: number; scale: number };
}

/** The pixels of a screenshot that a region covers. Each edge goes to the nearest pixel. */
export function pixelsOf(region: Region, screenshot: { width: number; height: number }): Box {
  const { box, pixelRatio, viewportWidth, pinch } = region;
  // The quotient of the widths is inexact, and serves only where the ratio is pretended, as in a device preview.
  const isRatioTrue = Math.abs(screenshot.width / pixelRatio - viewportWidth) <= 2;
  const scale = (isRatioTrue ? pixelRatio : screenshot.width / viewportWidth) * pinch.scale;
  const within = (length: number, limit: number): number => Math.min(limit, Math.max(0, Math.round(length * scale)));
  return {
    left: within(box.left - pinch.left, screenshot.width),
    top: within(box.top - pinch.top, screenshot.height),
    right: within(box.right - pinch.left, screenshot.width),
    bottom: within(box.bottom - pinch.top, screenshot.height),
  };
}
