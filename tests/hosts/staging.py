"""A staging site with HTTPS and a password, and a proxy that alone knows its name. Prints the proxy's port."""

import base64
import http.server
import ssl
import sys
import threading

FOLDERS = {"before.staging.test:443": "before", "after.staging.test:443": "after"}


def basic(login):
    return "Basic " + base64.b64encode(login.encode()).decode()


class Site(http.server.SimpleHTTPRequestHandler):
    def do_GET(self):
        if self.headers["Authorization"] == basic(sys.argv[1]):
            return super().do_GET()
        self.send_response(401)
        self.send_header("WWW-Authenticate", 'Basic realm="staging"')
        self.end_headers()
        self.wfile.write(b"Who are you?")


class Proxy(http.server.BaseHTTPRequestHandler):
    def do_CONNECT(self):
        is_admitted = self.headers["Proxy-Authorization"] == basic(sys.argv[2]) and self.path in FOLDERS
        self.send_response(200 if is_admitted else 407)
        self.end_headers()
        if is_admitted:
            with context.wrap_socket(self.connection.dup(), server_side=True) as tunnel:
                Site(tunnel, self.client_address, self.server, directory=FOLDERS[self.path])


context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
context.load_cert_chain("site.pem", "site.key")
proxy = http.server.ThreadingHTTPServer(("127.0.0.1", 0), Proxy)
threading.Thread(target=proxy.serve_forever, daemon=True).start()
print(proxy.server_port, flush=True)
sys.stdin.read()
