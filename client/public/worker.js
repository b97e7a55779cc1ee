// Android shows notifications only through a service worker. This one does nothing else, and caches nothing.
addEventListener("install", () => skipWaiting());

addEventListener("notificationclick", (event) => {
  const address = event.notification.data;
  event.notification.close();
  event.waitUntil(
    clients.matchAll({ type: "window", includeUncontrolled: true }).then((tabs) => {
      const open = tabs.find((tab) => tab.url.startsWith(address));
      return open ? open.focus() : clients.openWindow(address);
    }),
  );
});
