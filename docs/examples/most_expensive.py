#!/usr/bin/env python3
"""Takes the three most expensive includes, and measures what deleting them all saves.

Usage: most_expensive.py SOCKET
"""

import json
import socket
import sys
from typing import Any


class Daemon:
    def __init__(self, path: str) -> None:
        connection = socket.socket(socket.AF_UNIX)
        connection.connect(path)
        self.stream = connection.makefile("rwb")

    def ask(self, method: str, **params: Any) -> Any:
        request = {"jsonrpc": "2.0", "id": 1, "method": f"includelens/{method}", "params": params}
        body = json.dumps(request).encode()
        self.stream.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.stream.flush()
        length = 0
        while header := self.stream.readline().strip():
            if header.startswith(b"Content-Length:"):
                length = int(header.split(b":")[1])
        reply = json.loads(self.stream.read(length))
        if "error" in reply:
            sys.exit(reply["error"]["message"])
        return reply["result"]


daemon = Daemon(sys.argv[1])
includes = daemon.ask("top", limit=3)["includes"]
for include in includes:
    print(f"{include['saves']['codeBytes']:>12,}  {include['file']}:{include['line']}")
lines = [{"file": include["file"], "line": include["line"]} for include in includes]
print(f"{daemon.ask('whatIf', remove=lines)['saves']['codeBytes']:>12,}  together")
