"""A real JupyterHub on this machine's loopback, from the repository's own configuration."""

import os
import secrets
import subprocess
import sys
import time
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

from tests.browser.driver import PATIENCE, JupyterLab, free_port

CONFIG = Path(__file__).parents[2] / "hub/trial_config.py"
PROXY = "configurable-http-proxy"
SETTINGS = """
load_subconfig({config!r}, path={folder!r})
c.JupyterHub.bind_url = "http://127.0.0.1:{0}"
c.JupyterHub.hub_bind_url = "http://127.0.0.1:{1}"
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{2}"
c.Spawner.env_keep = ["PATH", "PYTHONPATH", "LANG", "MPLCONFIGDIR"]
c.Spawner.args = [*c.Spawner.args, "--LabApp.expose_app_in_browser=True"]
c.JupyterHub.services = [dict(name="driver", api_token={token!r})]
scopes = ["admin:users", "admin:servers", "access:servers"]
c.JupyterHub.load_roles = [dict(name="driver", scopes=scopes, services=["driver"])]
"""


class Hub:
    """Runs in `home`, where each user has a folder. `token` may start and use any server."""

    def __init__(self, home, **environment):
        self.home, self.environment, self.log = home, environment, home / "hub.log"
        self.password, self.token = secrets.token_hex(8), secrets.token_hex(16)
        self.ports = [free_port() for _ in range(3)]
        self.address = f"http://127.0.0.1:{self.ports[0]}"
        facts = {"config": CONFIG.name, "folder": str(CONFIG.parent), "token": self.token}
        (home / "settings.py").write_text(SETTINGS.format(*self.ports, **facts))
        self.start()

    def start(self):
        search = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
        given = {"PATH": search, "MLINTRO_PASSWORD": self.password, **self.environment}
        command = [sys.executable, "-m", "jupyterhub", "-f", "settings.py"]
        with self.log.open("wb") as log:
            self.process = subprocess.Popen(
                command, cwd=self.home, env=os.environ | given, stdout=log, stderr=log
            )
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline and self.process.poll() is None:
            if "JupyterHub is now running" in self.log.read_text("utf-8"):
                return
            time.sleep(0.2)
        self.stop()
        raise AssertionError(f"The hub did not start:\n{self.log.read_text('utf-8')}")

    def stop_server_of(self, name):
        """As the hub does with one that is idle."""
        address, headers = (
            f"{self.address}/hub/api/users/{name}/server",
            {"Authorization": f"token {self.token}"},
        )
        build_opener(ProxyHandler({})).open(
            Request(address, headers=headers, method="DELETE")
        ).close()

    def stop(self):
        self.process.terminate()
        self.process.wait(PATIENCE)


class Student(JupyterLab):
    """One user's JupyterLab on the hub."""

    def __init__(self, page, hub, name):
        self.page, self.hub, self.name = page, hub, name
        self.folder = hub.home / "homes" / name / "mlintro"

    def sign_in(self):
        self.page.goto(self.hub.address)
        self.page.get_by_label("Username").fill(self.name)
        self.page.get_by_label("Password").fill(self.hub.password)
        self.page.get_by_role("button", name="Sign in").click()
        self.page.wait_for_url(f"**/user/{self.name}/lab/**")
        self.wait_until_idle()

    def open(self, notebook):
        self.page.goto(f"{self.hub.address}/user/{self.name}/lab/tree/{notebook}?reset")
        self.wait_until_idle()
