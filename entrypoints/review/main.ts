import { sendMessage } from '@/lib/browser/messages';

void sendMessage('redeemReview', location.hash.slice(1)).then((review) => {
  if (!review) return;
  document.querySelector('blockquote')?.append(review.text);
  document.querySelector('p')?.append(review.title);
});
