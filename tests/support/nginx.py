"""A throwaway nginx on loopback, running the example in docs/hosting.md."""

import os
import re
import shutil
import socket
import ssl
import subprocess
import tempfile
from pathlib import Path

import httpx

from tests.support.postgres import free_port, missing
from tests.support.server import PATIENCE
from tests.support.streams import until

GUIDE = Path(__file__).parents[2] / "docs" / "hosting.md"
# Chromium takes any such name for loopback, and the site does not answer to it unless told.
NAME = "stage.localhost"
AROUND = """
daemon off; pid nginx.pid; error_log main.log;
events {}
http {
    access_log access.log;
    client_body_temp_path body; proxy_temp_path proxy;
    fastcgi_temp_path fastcgi; uwsgi_temp_path uwsgi; scgi_temp_path scgi;
    include site.conf;
}
"""


def example(language):
    (block,) = re.findall(rf"```{language}\n(.*?)```", GUIDE.read_text(), re.DOTALL)
    return block


class Nginx:
    """`with Nginx("/table") as proxy`, for a server that is to listen on `proxy.upstream`."""

    def __init__(self, prefix):
        self.program = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")
        if not (self.program and shutil.which("openssl")):
            missing("nginx and openssl")
        self.prefix = prefix
        self.port, self.plain_port, self.upstream = free_port(), free_port(), free_port()
        self.origin = f"https://{NAME}:{self.port}"
        self.url = self.origin + prefix

    def __enter__(self):
        # Not under pytest's folder, which nginx's workers may not enter.
        self.folder = Path(tempfile.mkdtemp(prefix="proscenium-nginx-"))
        self.folder.chmod(0o755)
        (self.folder / "nginx.conf").write_text(AROUND)
        (self.folder / "site.conf").write_text(self._site())
        self._certify()
        flags = ["-p", self.folder, "-c", "nginx.conf", "-e", "main.log"]
        self.process = subprocess.Popen([self.program, *flags])
        until(self._answers)
        return self

    def __exit__(self, *error):
        self.process.terminate()
        self.process.wait(PATIENCE)
        shutil.rmtree(self.folder)

    def _site(self):
        text = re.sub(r" *listen \[::\].*\n", "", example("nginx"))
        for theirs, ours in {
            "listen 443": f"listen 127.0.0.1:{self.port}",
            "listen 80": f"listen 127.0.0.1:{self.plain_port}",
            "127.0.0.1:8000": f"127.0.0.1:{self.upstream}",
            "/etc/letsencrypt/live/example.org/": "",
            "/var/log/nginx/": "",
            "https://example.org": self.origin,
            "example.org": NAME,
            "/table/": f"{self.prefix}/",
        }.items():
            assert theirs in text
            text = text.replace(theirs, ours)
        assert set(re.findall(r"listen ([^: ]+)", text)) == {"127.0.0.1"}
        return text

    def _certify(self):
        flags = "-x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2"
        flags += f" -subj /CN={NAME} -addext subjectAltName=DNS:{NAME}"
        flags += " -keyout privkey.pem -out fullchain.pem"
        command = ["openssl", "req", *flags.split()]
        subprocess.run(command, cwd=self.folder, check=True, capture_output=True)

    def _answers(self):
        assert self.process.poll() is None, self.logs
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    @property
    def logs(self):
        return "".join(each.read_text() for each in self.folder.glob("*.log"))

    def transport(self, **options):
        trust = ssl.create_default_context(cafile=self.folder / "fullchain.pem")
        return ByName(verify=trust, **options)


class ByName(httpx.HTTPTransport):
    """Finds the name as Chromium does, and sends an Origin with a form as any browser does."""

    def handle_request(self, request):
        assert request.url.host == NAME, request.url
        headers = request.headers.copy()
        if request.method == "POST":
            headers.setdefault("Origin", f"{request.url.scheme}://{headers['Host']}")
        url = request.url.copy_with(host="127.0.0.1")
        extensions = request.extensions | {"sni_hostname": NAME}
        return super().handle_request(
            httpx.Request(
                request.method, url, headers=headers, stream=request.stream, extensions=extensions
            )
        )
