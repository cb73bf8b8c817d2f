import type { JSX } from 'preact';
import { useQuery } from '@/components/library/use-query';
import { Dialog, openDialog } from '@/components/ui/Dialog';
import { download } from '@/components/ui/download';
import type { Capture } from '@/lib/model/capture';
import { type Picture, pixelSize } from '@/lib/model/image';
import { pictureOf } from '@/lib/store/queries/images';
import { fromDataUrl } from '@/lib/text/data-url';
import './images.css';

interface Props {
  picture: Picture;
  /** Of the page that it was taken from. */
  title: string;
}

const altOf = (title: string): string => `Region of ${title || 'a page'}`;

function Enlarged({ picture, title }: Props): JSX.Element {
  const save = async (): Promise<void> => download(title || 'region', 'png', await fromDataUrl(picture.dataUrl));
  return (
    <Dialog wide title={title || 'Region'} submitLabel="Download" closeLabel="Close" onSubmit={save}>
      <img class="region-whole" src={picture.dataUrl} alt={altOf(title)} />
      <p class="quiet small">{pixelSize(picture)}</p>
    </Dialog>
  );
}

export function RegionPicture({ picture, title }: Props): JSX.Element {
  return (
    <button
      type="button"
      class="region-picture"
      title="Enlarge"
      onClick={() => openDialog(<Enlarged picture={picture} title={title} />)}
    >
      <img src={picture.dataUrl} width={picture.width} height={picture.height} alt={altOf(title)} />
    </button>
  );
}

/** `small` is the thumbnail, which cannot be enlarged. */
export function RegionImage({
  capture: { id, title },
  small,
}: {
  capture: Capture;
  small?: boolean;
}): JSX.Element | null {
  const image = useQuery(async () => (await pictureOf(id, { isSmall: small })) ?? null, [id, small]);
  if (small && !image?.thumbnail) return <p class="quiet">Image</p>;
  if (image === null) return <p class="quiet">This region came without its image. A backup of its library holds it.</p>;
  if (!image) return null;
  if (small) return <img class="region-thumbnail" src={image.thumbnail} alt={altOf(title)} draggable={false} />;
  if (image.dataUrl) return <RegionPicture picture={{ ...image, dataUrl: image.dataUrl }} title={title} />;
  return (
    <div class="field">
      <img class="region-thumbnail" src={image.thumbnail} alt={altOf(title)} />
      <p class="quiet small">The full image has not arrived in this browser yet.</p>
    </div>
  );
}
