// Keeps a socket's messages from a real host. The protocol can stop no message, so this runs by itself in every
// document and every worker, before their own scripts.

/**
 * @param {string} pattern What the `host:port` of a real host fits.
 * @param {string} binding The driver's function, which is told of each message.
 */
export function holdSockets(pattern, binding) {
  const scope = /** @type {any} */ (globalThis);
  const [Socket, Address, stringify, report] = [WebSocket, URL, JSON.stringify, scope[binding]];
  const realHosts = new RegExp(pattern);
  const isReal = (/** @type {URL} */ { hostname, port, protocol }) =>
    realHosts.test(`${hostname}:${port || (/^(wss|https):/.test(protocol) ? 443 : 80)}`);
  /** A worker has none. @type {() => import("./main.js").GuardState | undefined} */
  const guard = () => scope.__patchwalk?.guardState();
  const textOf = (/** @type {any} */ data) =>
    ArrayBuffer.isView(data) || data instanceof ArrayBuffer ? new TextDecoder().decode(data) : String(data);

  Socket.prototype.send = new Proxy(Socket.prototype.send, {
    apply(send, socket, args) {
      const message = textOf(args[0]);
      const isLogin = guard()?.login.some((typed) => message.includes(stringify(typed).slice(1, -1)));
      return socket.readyState !== Socket.OPEN || isLogin || !isReal(new Address(socket.url))
        ? Reflect.apply(send, socket, args)
        : void report(stringify({ url: socket.url, message }));
    },
  });
  scope.WebSocket = new Proxy(Socket, {
    construct(constructor, [url, ...rest], subclass) {
      const address = guard()?.isShut ? new Address(url, location.href) : undefined;
      const isHeld = address && isReal(address);
      isHeld && report(stringify({ url: address.href, message: "" }));
      return Reflect.construct(constructor, [isHeld ? "wss://withheld.invalid/" : url, ...rest], subclass);
    },
  });
  // Pages fall back from these to a plain socket.
  delete scope.WebSocketStream;
  delete scope.WebTransport;
}
