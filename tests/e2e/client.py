"""A small LSP client for tests and benchmarks, over stdio or a Unix socket."""

import json
import os
import queue
import signal
import socket
import subprocess
import threading
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import IO, Any

from host import UNDER_WINE, spelled, uri_of

Json = Any
TIMEOUT = 60.0

# What a capable editor declares.
EDITOR: Json = {
    "textDocument": {
        "hover": {"contentFormat": ["markdown", "plaintext"]},
        "codeLens": {},
        "inlayHint": {},
        "codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": []}}},
        "publishDiagnostics": {"relatedInformation": True},
    },
    "window": {"showDocument": {"support": True}, "workDoneProgress": True},
    "workspace": {"applyEdit": True, "codeLens": {"refreshSupport": True},
                  "inlayHint": {"refreshSupport": True}},
}


class RpcError(Exception):
    def __init__(self, error: Json) -> None:
        super().__init__(f"{error['code']}: {error['message']}")
        self.code: int = error["code"]
        self.message: str = error["message"]


def frame(message: Json) -> bytes:
    body = message if isinstance(message, bytes) else json.dumps({"jsonrpc": "2.0", **message}).encode()
    return b"Content-Length: %d\r\n\r\n%s" % (len(body), body)


def read_frame(stream: IO[bytes]) -> Json:
    """The next message, or None at the end of the stream."""
    length = 0
    while (line := stream.readline()) != b"\r\n":
        if not line:
            return None
        if line.lower().startswith(b"content-length:"):
            length = int(line.split(b":")[1])
    return json.loads(stream.read(length))


class Client:
    """Paths may be relative to `root`. Lines count from 1, as in an editor's gutter."""

    def __init__(self, reader: IO[bytes], writer: IO[bytes], root: Path) -> None:
        self.root = root
        self.inbox: list[Json] = []  # What the server sent and nobody has taken yet.
        # Results for the server's own requests, by method; any other gets null.
        self.answers: dict[str, Callable[[Json], Json]] = {"window/showDocument": lambda _: {"success": True}}
        self._writer = writer
        self._write_lock = threading.Lock()
        self._arrivals: queue.SimpleQueue[Json] = queue.SimpleQueue()
        self._last_id = 0
        self._version = 0
        threading.Thread(target=self._read, args=(reader,), daemon=True).start()

    def _read(self, reader: IO[bytes]) -> None:
        try:
            while (message := read_frame(reader)) is not None:
                if "method" in message and "id" in message:
                    answer = self.answers.get(message["method"], lambda _: None)
                    self.send({"id": message["id"], "result": answer(message.get("params"))})
                self._arrivals.put(message)
        except (OSError, ValueError):
            pass  # The connection was closed under us, which `take` reports.
        self._arrivals.put(None)

    def send_bytes(self, data: bytes) -> None:
        with self._write_lock:
            self._writer.write(data)
            self._writer.flush()

    def send(self, message: Json) -> None:
        self.send_bytes(frame(message))

    def take(self, matches: Callable[[Json], bool], timeout: float = TIMEOUT) -> Json:
        """Removes and returns the first message that matches, waiting for one if need be."""
        for index, message in enumerate(self.inbox):
            if matches(message):
                return self.inbox.pop(index)
        deadline = time.monotonic() + timeout
        while True:
            try:
                message = self._arrivals.get(timeout=max(0.0, deadline - time.monotonic()))
            except queue.Empty:
                raise TimeoutError(f"no such message; the last were {self.inbox[-5:]}") from None
            if message is None:
                self._arrivals.put(None)
                raise EOFError("the server closed the connection")
            if matches(message):
                return message
            self.inbox.append(message)

    def expect(self, method: str, matches: Callable[[Json], bool] = lambda _: True) -> Json:
        """The params of the server's next such request or notification."""
        return self.take(lambda m: m.get("method") == method and matches(m.get("params"))).get("params")

    def notify(self, method: str, params: Json = None) -> None:
        self.send({"method": method} if params is None else {"method": method, "params": params})

    def start(self, method: str, params: Json = None) -> int:
        self._last_id += 1
        self.send({"id": self._last_id, "method": method, **({} if params is None else {"params": params})})
        return self._last_id

    def finish(self, request_id: Json, timeout: float = TIMEOUT) -> Json:
        reply = self.take(lambda m: "method" not in m and m["id"] == request_id, timeout)
        if "error" in reply:
            raise RpcError(reply["error"])
        return reply["result"]

    def request(self, method: str, params: Json = None, timeout: float = TIMEOUT) -> Json:
        return self.finish(self.start(method, params), timeout)

    def ask(self, method: str, **params: Json) -> Json:
        """Calls includelens/METHOD."""
        return self.request(f"includelens/{method}", params)

    def settle(self, timeout: float = TIMEOUT) -> None:
        """Waits until all earlier changes are indexed."""
        self.request("includelens/settle", {}, timeout)

    def initialize(self, options: Json = None, capabilities: Json = EDITOR, **params: Json) -> Json:
        result = self.request("initialize", {
            "processId": None if UNDER_WINE else os.getpid(), "rootUri": uri_of(self.root),
            "capabilities": capabilities, "initializationOptions": options, **params})
        self.notify("initialized", {})
        return result

    def uri(self, path: str | Path) -> str:
        return uri_of(self.root / path)

    def document(self, path: str | Path) -> Json:
        return {"textDocument": {"uri": self.uri(path)}}

    def open(self, path: str | Path, text: str | None = None) -> None:
        if text is None:
            text = (self.root / path).read_bytes().decode("utf-8-sig", "replace")
        self.notify("textDocument/didOpen", {"textDocument": {
            "uri": self.uri(path), "languageId": "cpp", "version": self._version, "text": text}})

    def change(self, path: str | Path, *changes: Json) -> None:
        self._version += 1
        self.notify("textDocument/didChange", {
            "textDocument": {"uri": self.uri(path), "version": self._version}, "contentChanges": changes})

    def replace_lines(self, path: str | Path, line: int, count: int, text: str) -> None:
        start, end = ({"line": at - 1, "character": 0} for at in (line, line + count))
        self.change(path, {"range": {"start": start, "end": end}, "text": text})

    def close_document(self, path: str | Path) -> None:
        self.notify("textDocument/didClose", self.document(path))

    def hover(self, path: str | Path, line: int, character: int = 10) -> str | None:
        position = {"line": line - 1, "character": character}
        result = self.request("textDocument/hover", {**self.document(path), "position": position})
        return None if result is None else str(result["contents"]["value"])

    def lenses(self, path: str | Path) -> list[Json]:
        return list(self.request("textDocument/codeLens", self.document(path)))

    def actions(self, path: str | Path, line: int) -> list[Json]:
        at = {"line": line - 1, "character": 0}
        return list(self.request("textDocument/codeAction", {
            **self.document(path), "range": {"start": at, "end": at}, "context": {"diagnostics": []}}))

    def execute(self, command: Json) -> Json:
        return self.request("workspace/executeCommand",
                            {"command": command["command"], "arguments": command["arguments"]})


class StdioClient(Client):
    def __init__(self, command: Sequence[str | Path], root: Path, **popen: Any) -> None:
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, **popen)
        assert self.process.stdin and self.process.stdout
        super().__init__(self.process.stdout, self.process.stdin, root)

    def close(self) -> int:
        """Ends the input, as an editor that quits does, and returns the exit status."""
        try:
            with self._write_lock:
                self._writer.close()
        except BrokenPipeError:
            pass
        return wait_or_kill(self.process)


class SocketClient(Client):
    def __init__(self, path: Path, root: Path) -> None:
        self.socket = socket.socket(socket.AF_UNIX)
        self.socket.connect(str(path))
        super().__init__(self.socket.makefile("rb"), self.socket.makefile("wb"), root)

    def close(self) -> None:
        try:
            self.socket.shutdown(socket.SHUT_RDWR)
        except OSError:
            pass  # The server closed it first.
        self.socket.close()


def wait_or_kill(process: "subprocess.Popen[bytes]") -> int:
    try:
        return process.wait(TIMEOUT)
    except subprocess.TimeoutExpired:
        process.kill()
        raise


class Daemon:
    """`includelens serve --socket`, ready for connections once constructed."""

    def __init__(self, program: Path, root: Path, path: Path, *flags: str | Path, **popen: Any) -> None:
        self.root = root
        self.path = path
        self.process = subprocess.Popen([program, "serve", *map(spelled, ["--socket", path, "--root", root, *flags])],
                                        stdin=subprocess.DEVNULL, **popen)
        deadline = time.monotonic() + TIMEOUT
        while not self._listens():
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.process.kill()
                raise RuntimeError(f"the daemon did not start: status {self.process.wait()}")
            time.sleep(0.005)

    def _listens(self) -> bool:
        if UNDER_WINE:
            return subprocess.run(self._relay(), stdin=subprocess.DEVNULL).returncode == 0
        with socket.socket(socket.AF_UNIX) as probe:
            return probe.connect_ex(str(self.path)) == 0

    def _relay(self) -> list[str]:
        return ["pipe_relay", spelled(self.path)]

    def connect(self) -> SocketClient | StdioClient:
        return StdioClient(self._relay(), self.root) if UNDER_WINE else SocketClient(self.path, self.root)

    def close(self) -> int:
        self.process.send_signal(signal.SIGINT if UNDER_WINE else signal.SIGTERM)  # Wine makes it Ctrl-C.
        return wait_or_kill(self.process)
