/** Equal for two URLs that show the same page. */
export function pageKey(url: string): string {
  return url.replace(/#(?![!/]).*/s, '');
}
