"""A bare repository that stands for a forge, and new clones of it such as CI makes."""

import gzip
import io
import itertools
import subprocess
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from support.project import CASES, junit
from support.repo import Repo

ARCHIVE = "tallymark-archive"


class Forge:
    """The remote `origin` of a project, with its `main`."""

    def __init__(self, project, *options):
        self.bare = Repo.create(project.path.parent / "forge.git", "--bare", *options)
        self.url = self.bare.path.as_uri()
        self._numbers = itertools.count()
        project.git("remote", "add", "origin", self.url)
        project.git("push", "-q", "origin", "main")

    def clone(self, cases=CASES, *options):
        """A shallow clone with no identity, in which the tests have just run."""
        clone = Repo(self.bare.path.parent / f"clone-{next(self._numbers)}" / "project")
        self.bare.git("clone", "-q", "--depth=1", *options, self.url, clone.path)
        clone.write({"junit.xml": junit(cases)})
        return clone

    def checkout(self, cases=CASES, branch="main", ref=None, depth=None):
        """As actions/checkout makes one: with no `origin/HEAD`, and detached at a `ref`."""
        clone = Repo.create(self.bare.path.parent / f"clone-{next(self._numbers)}" / "project")
        clone.git("remote", "add", "origin", self.url)
        wanted = [f"+{ref}:refs/remotes/{ref.removeprefix('refs/')}"] if ref else []
        rest = [f"--depth={depth}"] if depth else ["+refs/heads/*:refs/remotes/origin/*"]
        clone.git("-c", "remote.origin.followRemoteHEAD=never", "fetch", "origin", *wanted, *rest)
        place = [wanted[0].partition(":")[2]] if ref else ["-B", branch, f"origin/{branch}"]
        clone.git("checkout", "-q", *place)
        clone.write({"junit.xml": junit(cases)})
        return clone

    def files(self, branch):
        """Each file's mode and object, by its path."""
        listed = (e.partition("\t") for e in self.bare.git("ls-tree", "-rz", branch).split("\0"))
        return {path: about for about, _, path in listed if path}

    def ids(self, folder="reckonings"):
        return {path.split("/")[1] for path in self.files(ARCHIVE) if path.startswith(folder)}

    def show(self, branch, path):
        return self.bare.git("show", f"{branch}:{path}")

    def everything(self):
        """The bytes of every object, reachable or not, with gzipped files unpacked as well."""
        command = ["git", "cat-file", "--batch", "--batch-all-objects"]
        stream = io.BytesIO(subprocess.check_output(command, cwd=self.bare.path))
        objects = []
        while header := stream.readline():
            data = stream.read(int(header.split()[2]) + 1)[:-1]
            objects.append(gzip.decompress(data) if data.startswith(b"\x1f\x8b") else data)
        return b"\n".join(objects)

    def refs(self):
        return self.bare.git("for-each-ref")

    def put(self, branch, files):
        """Commits to a branch, as a person or another tool would."""
        other = Repo.create(self.bare.path.parent / f"other-{next(self._numbers)}")
        if self.bare.git("branch", "--list", branch):
            other.git("pull", "-q", self.url, branch)
        other.commit("By someone else", files)
        other.git("push", "-q", self.url, f"HEAD:refs/heads/{branch}")

    def hook(self, name, script):
        """Sets a hook, or with None takes it away."""
        path = self.bare.path / "hooks" / name
        self.bare.write({f"hooks/{name}": script and f"#!/bin/sh\n{script}\n"})
        if script:
            path.chmod(0o755)

    @contextmanager
    def over_http(self, authorization):
        """Serves it on loopback to those who send that header once. Gives its `host:port/path`."""
        server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        server.folder, server.authorization = self.bare.path, authorization
        thread = threading.Thread(target=server.serve_forever, args=(0.01,))
        thread.start()
        try:
            yield f"127.0.0.1:{server.server_port}/forge.git"
        finally:
            server.shutdown()
            server.server_close()
            thread.join()


class _Handler(BaseHTTPRequestHandler):
    """Git's smart HTTP protocol, for requests small enough to come in one piece."""

    def do_GET(self):
        service = self.path.rpartition("service=")[2]
        line = f"# service={service}\n"
        self._answer(service, "advertisement", f"{len(line) + 4:04x}{line}0000", "--advertise-refs")

    def do_POST(self):
        self._answer(self.path.rpartition("/")[2], "result", "")

    def _answer(self, service, kind, opening, *options):
        request = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if self.headers.get_all("Authorization") != [self.server.authorization]:
            self.send_response(401)
            self.send_header("WWW-Authenticate", 'Basic realm="forge"')
            self.end_headers()
            return
        verb = "receive-pack" if service == "git-receive-pack" else "upload-pack"
        command = ["git", verb, "--stateless-rpc", *options, self.server.folder]
        reply = subprocess.run(command, input=request, capture_output=True).stdout
        self.send_response(200)
        self.send_header("Content-Type", f"application/x-{service}-{kind}")
        self.end_headers()
        self.wfile.write(opening.encode() + reply)

    def log_message(self, *_):
        pass
