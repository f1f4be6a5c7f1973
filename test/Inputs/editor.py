"""A client of rota-lsp-server."""

import json
import subprocess
from pathlib import Path


class Editor:
    def __init__(self, *options):
        pipe = subprocess.PIPE
        self.server = subprocess.Popen(
            ["rota-lsp-server", "--log=error", *options], stdin=pipe, stdout=pipe
        )
        self.request("initialize", {"processId": None, "capabilities": {}})

    def send(self, **message):
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.server.stdin.flush()

    def receive(self):
        size = int(self.server.stdout.readline().split(b":")[1])
        self.server.stdout.readline()
        return json.loads(self.server.stdout.read(size))

    def request(self, method, params):
        self.send(id=1, method=method, params=params)
        return self.receive()["result"]

    def open(self, text, path="scratch.mlir"):
        """Returns the line, from 1, and the message of each diagnostic."""
        self.uri = Path(path).absolute().as_uri()
        document = {"uri": self.uri, "languageId": "mlir", "version": 1, "text": text}
        self.send(method="textDocument/didOpen", params={"textDocument": document})
        found = self.receive()["params"]["diagnostics"]
        return [(d["range"]["start"]["line"] + 1, d["message"]) for d in found]

    def ask(self, method, line, column):
        position = {"line": line - 1, "character": column - 1}
        return self.request(
            f"textDocument/{method}",
            {"textDocument": {"uri": self.uri}, "position": position},
        )

    def complete(self, text):
        """What may follow `text`."""
        self.open(text)
        *before, last = text.split("\n")
        return [
            item["label"]
            for item in self.ask("completion", len(before) + 1, len(last) + 1)["items"]
        ]

    def close(self):
        self.request("shutdown", None)
        self.send(method="exit", params=None)
        return self.server.wait()
