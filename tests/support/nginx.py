"""A real nginx, in a folder of its own."""

from contextlib import contextmanager

from tests.support.postgres import unprivileged
from tests.support.processes import listening
from tests.support.system import free_port, program

CONFIG = """
daemon off;
pid nginx.pid;
error_log stderr;
events {}
http {
    access_log off;
    client_body_temp_path body;
    proxy_temp_path proxy;
    fastcgi_temp_path fastcgi;
    uwsgi_temp_path uwsgi;
    scgi_temp_path scgi;
    %s
    server {
        listen 127.0.0.1:%d;
        %s
    }
}
"""


@contextmanager
def nginx(folder, in_server, in_http=""):
    """Gives its origin."""
    port = free_port()
    (folder / "nginx.conf").write_text(CONFIG % (in_http, port, in_server))
    command = [program("nginx"), "-p", folder, "-c", "nginx.conf", "-e", "stderr"]
    with listening(command, port, **unprivileged()):
        yield f"http://127.0.0.1:{port}"
