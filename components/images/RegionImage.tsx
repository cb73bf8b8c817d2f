import type { JSX } from 'preact';
import type { Capture } from '@/lib/model/capture';
import { type Picture, pixelSize } from '@/lib/model/image';
import { fromDataUrl } from '@/lib/page/data-url';
import { imageOf } from '@/lib/store/queries/images';
import { useQuery } from '../library/use-query';
import { Dialog, openDialog } from '../ui/Dialog';
import { download } from '../ui/download';
import './images.css';

interface Props {
  picture: Picture;
  /** Of the page that it was taken from. */
  title: string;
}

function Enlarged({ picture, title }: Props): JSX.Element {
  const save = async (): Promise<void> => download(title || 'region', 'png', await fromDataUrl(picture.dataUrl));
  return (
    <Dialog wide title={title || 'Region'} submitLabel="Download" closeLabel="Close" onSubmit={save}>
      <img class="region-whole" src={picture.dataUrl} alt={`Region of ${title || 'a page'}`} />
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
      <img src={picture.dataUrl} width={picture.width} height={picture.height} alt={`Region of ${title || 'a page'}`} />
    </button>
  );
}

export function RegionImage({ capture }: { capture: Capture }): JSX.Element | null {
  const image = useQuery(async () => (await imageOf(capture.id)) ?? null, [capture.id]);
  if (image === null) return <p class="quiet">This region came without its image. A backup of its library holds it.</p>;
  return image ? <RegionPicture picture={image} title={capture.title} /> : null;
}
