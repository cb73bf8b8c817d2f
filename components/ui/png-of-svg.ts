/** Within what every browser gives a canvas. */
const MAX_SIDE = 8000;

export async function pngOfSvg(svg: Blob): Promise<Blob> {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(svg) });
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const scale = Math.min(2, MAX_SIDE / Math.max(image.width, image.height));
  const canvas = new OffscreenCanvas(image.width * scale, image.height * scale);
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
