"""A real Redis of a test's own."""

import os
import subprocess

from tests.support.ports import free_port, wait_until_listening
from tests.support.programs import require


class RedisServer:
    def __init__(self, folder, appendonly="yes", flags=(), env=None):
        """With `appendonly="no"` it starts from the folder's dump.rdb, if there is one."""
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}"
        settings = f"--port {self.port} --bind 127.0.0.1 --appendonly {appendonly}"
        self.command = [require("redis"), *settings.split(), "--save", "", "--dir", folder]
        self.command += ["--appendfsync", "always"]
        self.command += map(str, flags)
        self.env = os.environ | (env or {})

    def start(self):
        self.process = subprocess.Popen(self.command, stdout=subprocess.DEVNULL, env=self.env)
        wait_until_listening(self.port, self.process)
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()
