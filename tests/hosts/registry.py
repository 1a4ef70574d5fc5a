"""Serves the images of an OCI layout as a registry does, under any name. Prints its port."""

import http.server
import json
import sys
import threading
from pathlib import Path

LAYOUT = Path(sys.argv[1])
IMAGES = json.loads((LAYOUT / "index.json").read_text())["manifests"]
TAGS = {image["annotations"]["org.opencontainers.image.ref.name"]: image["digest"] for image in IMAGES}


class Registry(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        name = self.path.rsplit("/", 1)[1]
        blob = LAYOUT / "blobs" / TAGS.get(name, name).replace(":", "/")
        self.send_response(200 if blob.exists() else 404)
        self.send_header("Content-Type", "application/vnd.oci.image.manifest.v1+json")
        self.end_headers()
        self.wfile.write(blob.read_bytes() if blob.is_file() else b"")


registry = http.server.ThreadingHTTPServer(("127.0.0.1", 0), Registry)
threading.Thread(target=registry.serve_forever, daemon=True).start()
print(registry.server_port, flush=True)
sys.stdin.read()
