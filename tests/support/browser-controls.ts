// The right-click menu and the browser's own shortcuts, which no driver can reach, as the browser reports them.

async function dispatch(argus, page, [api, event], detail) {
  await page.bringToFront();
  await (await argus.worker()).evaluate(
    async (call) => {
      const [tab] = await chrome.tabs.query({ active: true, lastFocusedWindow: true });
      chrome[call.api][call.event].dispatch(call.detail, tab);
    },
    { api, event, detail },
  );
}

export const clickMenu = (argus, page, info) => dispatch(argus, page, ['contextMenus', 'onClicked'], info);

export const runCommand = (argus, page, name) => dispatch(argus, page, ['commands', 'onCommand'], name);
