import { Canvas } from '@napi-rs/canvas';

// What pdf.js and lib/pdf expect of a browser, and Node 20 lacks.
Promise.withResolvers ??= () => {
  const deferred = {};
  deferred.promise = new Promise((resolve, reject) => Object.assign(deferred, { resolve, reject }));
  return deferred;
};
ArrayBuffer.prototype.transferToFixedLength ??= function (length) {
  return this.slice(0, length);
};
Map.groupBy ??= (list, keyOf) => {
  const groups = new Map();
  for (const entry of list) {
    const key = keyOf(entry);
    if (!groups.get(key)?.push(entry)) groups.set(key, [entry]);
  }
  return groups;
};
globalThis.OffscreenCanvas = Canvas;
