"""Headless Firefox, driven through Marionette. Its methods are named as those of `Browser`."""

import json
import os
import socket
import subprocess
import time

from client import TIMEOUT

# A port of 0 makes it choose one. Offline, it reaches for nothing on the network.
PREFERENCES = {"marionette.port": 0, "network.manage-offline-status": False, "network.dns.disabled": True}
KEYS = {"Enter": "\ue007"}


class Firefox:
    def __init__(self, program, profile):
        profile.mkdir()
        (profile / "user.js").write_text(
            "".join(f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in PREFERENCES.items()))
        self._port = profile / "MarionetteActivePort"
        self._process = subprocess.Popen(
            [program, "--headless", "--offline", "--marionette", "--no-remote", "--profile", profile],
            env={**os.environ, "HOME": str(profile)}, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)

    def __enter__(self):
        deadline = time.monotonic() + 3 * TIMEOUT
        while not (self._port.exists() and self._port.read_text().strip()):
            if self._process.poll() is not None or time.monotonic() > deadline:
                self.__exit__()
                raise AssertionError("Firefox has not started")
            time.sleep(0.1)
        with socket.create_connection(("127.0.0.1", int(self._port.read_text())), 3 * TIMEOUT) as connection:
            self._stream = connection.makefile("rwb")
        self._receive()
        self.call("NewSession")
        self.call("SetWindowRect", width=1440, height=1000)
        return self

    def __exit__(self, *_):
        self._process.terminate()
        self._process.wait(TIMEOUT)

    def _receive(self):
        length = b""
        while (byte := self._stream.read(1)) != b":":
            assert byte, "Firefox has ended"
            length += byte
        return json.loads(self._stream.read(int(length)))

    def call(self, command, **params):
        message = json.dumps([0, 1, f"WebDriver:{command}", params]).encode()
        self._stream.write(b"%d:%s" % (len(message), message))
        self._stream.flush()
        _, _, error, result = self._receive()
        assert error is None, error
        return (result or {}).get("value")

    def open(self, path):
        self.call("Navigate", url=path.as_uri())

    def evaluate(self, expression):
        return self.call("ExecuteScript", script=f"return {expression}", args=[])

    def texts(self, selector):
        return self.evaluate(f"[...document.querySelectorAll({json.dumps(selector)})].map((one) => one.textContent)")

    def _find(self, selector):
        return next(iter(self.call("FindElement", using="css selector", value=selector).values()))

    def click(self, selector):
        self.call("ElementClick", id=self._find(selector))

    def type(self, selector, text):
        self.click(selector)
        self.evaluate("document.activeElement.select()")
        for key in text:
            self.press(key)

    def press(self, key):
        strokes = [{"type": kind, "value": KEYS.get(key, key)} for kind in ("keyDown", "keyUp")]
        self.call("PerformActions", actions=[{"type": "key", "id": "keyboard", "actions": strokes}])

    def back(self):
        self.call("ExecuteAsyncScript", args=[], script="""const done = arguments[0];
            addEventListener("popstate", () => setTimeout(done), {once: true}); history.back();""")
