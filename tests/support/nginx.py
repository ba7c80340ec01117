"""A real nginx in front of a test's servers, set up by the very file that the docs give."""

import subprocess
from contextlib import contextmanager

from tests.support.ports import free_port, wait_until_listening
from tests.support.programs import ROOT, require


@contextmanager
def nginx(folder, *ports):
    """Yields the https URL of the app. Its certificate is self-signed."""
    program = require("nginx")
    make_certificate = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
    subprocess.run(
        [require("openssl"), *make_certificate.split(), "-keyout", "key.pem", "-out", "cert.pem"],
        cwd=folder,
        check=True,
        capture_output=True,
    )
    port = free_port()
    site = (
        (ROOT / "docs/host/nginx.conf")
        .read_text()
        .replace("listen 443", f"listen 127.0.0.1:{port}")
        .replace("/etc/ssl/gamenight", str(folder))
        .replace("server 127.0.0.1:8080;", "".join(f"server 127.0.0.1:{p};" for p in ports))
    )
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; events {{}}\n"
        f"http {{ access_log off; {scratch}\n{site} }}"
    )
    command = [program, "-e", folder / "errors", "-c", folder / "nginx.conf"]
    with subprocess.Popen(command) as process:
        try:
            wait_until_listening(port, process)
            yield f"https://127.0.0.1:{port}/games"
        finally:
            process.kill()
