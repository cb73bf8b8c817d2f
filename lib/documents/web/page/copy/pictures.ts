// Puts a copy's pictures into it. The extension may ask any address, and a page must gain nothing by that. So only an
// address that the page has itself loaded as a picture is asked, with cookies only where it is the page's own origin,
// and never through a redirection. What comes back is drawn and encoded anew, so only pixels can reach the copy.
import pLimit from 'p-limit';
import { toBase64 } from '@/lib/text/base64';

export const MAX_PICTURES = 40;
export const MAX_PICTURE_MEGABYTES = 4;
const MAX_DOWNLOAD_BYTES = 12 * 2 ** 20;
const MAX_PIXELS = 50_000_000;
const LONGEST_SIDE = 1600;
const PATIENCE_MS = 15_000;

/** Names with no dot or a private ending, and every address in numbers, since no public site serves pictures so. */
const LOCAL_HOST = /^[^.]+\.?$|\.(localhost|local|internal|intranet|lan|home|corp|arpa)\.?$|^[\d.]+$/;

/** How a picture that a page has loaded may be asked for again, if at all. */
export function requestFor(address: string, pageUrl: string): RequestInit | undefined {
  const [picture, page] = [URL.parse(address), URL.parse(pageUrl)];
  if (picture?.protocol === 'data:') return {};
  if (!picture || !page || !/^https?:$/.test(picture.protocol)) return undefined;
  const isOwn = picture.origin === page.origin;
  if (!isOwn && LOCAL_HOST.test(picture.hostname)) return undefined;
  return { credentials: isOwn ? 'include' : 'omit', redirect: 'error', referrerPolicy: 'no-referrer', priority: 'low' };
}

async function download(address: string, request: RequestInit): Promise<Blob> {
  const response = await fetch(address, request);
  if (!response.ok) throw new Error('The picture was refused');
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(bytes, controller) {
      if ((size += bytes.length) > MAX_DOWNLOAD_BYTES) throw new Error('The picture is too large');
      controller.enqueue(bytes);
    },
  });
  return new Response(response.body?.pipeThrough(limit), { headers: response.headers }).blob();
}

/** On white, since a chart with a clear ground has black letters. */
async function redraw(file: Blob, shownWidth: number): Promise<string> {
  const image = new Image();
  await new Promise((resolve, reject) => {
    Object.assign(image, { onload: resolve, onerror: reject, src: URL.createObjectURL(file) });
  }).finally(() => URL.revokeObjectURL(image.src));
  const { naturalWidth: width, naturalHeight: height } = image;
  if (width * height > MAX_PIXELS) throw new Error('The picture is too large');
  const isDrawing = file.type.includes('svg');
  const scale = Math.min(isDrawing ? (shownWidth * 2) / width : 1, LONGEST_SIDE / Math.max(width, height));
  const canvas = new OffscreenCanvas(Math.ceil(width * scale), Math.ceil(height * scale));
  const context = canvas.getContext('2d') as OffscreenCanvasRenderingContext2D;
  Object.assign(context, { fillStyle: 'white', imageSmoothingQuality: 'high' });
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.drawImage(image, 0, 0, canvas.width, canvas.height);
  const encoded = await canvas.convertToBlob({ type: 'image/webp', quality: 0.82 });
  return `data:${encoded.type};base64,${toBase64(new Uint8Array(await encoded.arrayBuffer()))}`;
}

/** Takes out each picture that it cannot put in, and gives their number. */
export async function embedPictures(article: Element, pageUrl: string): Promise<number> {
  const signal = AbortSignal.timeout(PATIENCE_MS);
  let [asked, room] = [0, MAX_PICTURE_MEGABYTES * 2 ** 20];
  const images = [...article.querySelectorAll('img')];
  async function embed(image: HTMLImageElement): Promise<void> {
    const address = image.getAttribute('src') ?? '';
    const request = requestFor(address, pageUrl);
    const drawn =
      request &&
      asked++ < MAX_PICTURES &&
      (await download(address, { ...request, signal })
        .then((file) => redraw(file, Number(image.getAttribute('width'))))
        .catch(() => undefined));
    if (drawn && drawn.length <= room) {
      room -= drawn.length;
      image.setAttribute('src', drawn);
    } else image.remove();
  }
  const few = pLimit(3);
  await Promise.all(images.map((image) => few(embed, image)));
  return images.length - article.querySelectorAll('img').length;
}
