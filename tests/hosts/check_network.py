#!/usr/bin/env python3
"""Certificates, proxies and `doctor --sites`, against stand-ins: check_network.py BLINDSPOT [unittest's arguments]"""

import base64
import os
import pathlib
import shutil
import socket
import subprocess
import sys
import tempfile
import unittest

from stand_in_sites import Game, Sites, new_certificate

BLINDSPOT = os.path.abspath(sys.argv.pop(1))
CAN_MOUNT = subprocess.run(["unshare", "--mount", "true"], capture_output=True).returncode == 0


class Network(unittest.TestCase):
    def setUp(self):
        self.home = pathlib.Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.certificate = new_certificate(self.home / "site.pem")
        self.sites = self.serve(self.certificate)
        self.sites.games = [Game("game0001", "2025-01-10 12:00:00")]
        self.proxy = self.serve()
        self.proxy.tunnel_port = self.sites.server_port
        self.use_sites_at(self.sites.address)
        self.trust = {"SSL_CERT_FILE": str(self.certificate)}

    def serve(self, *certificate):
        server = Sites(*certificate)
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)
        return server

    def closed_port(self):
        """It stays bound, so that nothing else takes it."""
        holder = self.enterContext(socket.socket())
        holder.bind(("127.0.0.1", 0))
        return holder.getsockname()[1]

    def use_sites_at(self, address):
        settings = self.home / ".config/blindspot/config.toml"
        settings.parent.mkdir(parents=True, exist_ok=True)
        settings.write_text(f'[sites]\nlichess = "{address}"\nchess_com = "{address}/pub"\npause = 0.3\n')

    def run_program(self, *words, status=0, before=(), **variables):
        env = {"HOME": str(self.home), "PATH": "/usr/bin", **variables}
        ran = subprocess.run([*before, BLINDSPOT, *words], env=env, capture_output=True, text=True, timeout=120)
        self.assertEqual(ran.returncode, status, ran.stdout + ran.stderr)
        return ran.stdout + ran.stderr

    def fetches(self, **circumstances):
        self.assertIn("lichess.org/game0001", self.run_program("fetch", "lichess:ann", **circumstances))

    def fault(self, **circumstances):
        """`doctor --sites` and a fetch give the same cause."""
        told = self.run_program("doctor", "--sites", status=1, **circumstances)
        cause = told.partition("Fault: ")[2].partition("\n")[0].rstrip(".")
        self.assertIn("cannot reach Lichess", cause)
        self.assertIn("cannot reach chess.com", told)
        self.assertIn("export your games as a PGN file", told)
        fetched = self.run_program("fetch", "lichess:nobody", status=1, **circumstances)
        self.assertIn(cause[-40:], fetched)
        self.assertNotIn("hunter2", told + fetched)
        return cause

    def test_doctor_asks_each_site_once_and_only_when_told_to(self):
        self.assertNotIn("Lichess", self.run_program("doctor", **self.trust))
        self.assertEqual(self.sites.requests, [])
        told = self.run_program("doctor", "--sites", **self.trust)
        self.assertIn(f"Lichess    {self.sites.address} answers\nchess.com  {self.sites.address}/pub answers\n"
                      f"Trusted    {self.certificate}\n", told)
        self.assertEqual(self.sites.statuses, [200, 200])
        self.assertFalse((self.home / ".cache").exists())

    def test_doctor_names_what_one_site_answers_and_still_asks_the_other(self):
        for part, status, cause in (("/api", 200, "need a login?\n"), ("/api", 429, "too many requests"),
                                    ("/api", 503, "has a fault (HTTP 503)"), ("/pub", 403, "sites.contact")):
            self.sites.faults[part].append(status)
            told = self.run_program("doctor", "--sites", status=1, **self.trust)
            self.assertIn(cause, told)
            self.assertEqual([told.count(" answers\n"), told.count("Fault: ")], [1, 1])

    def test_certificates_are_checked_and_the_environment_can_name_them(self):
        self.assertIn("certificate is not trusted", self.fault())
        self.assertIn("certificate is not trusted", self.fault(SSL_CERT_FILE=new_certificate(self.home / "other.pem")))
        self.assertIn("no certificates can be read from /missing.pem", self.fault(SSL_CERT_FILE="/missing.pem"))
        self.assertEqual(self.sites.requests, [])
        self.fetches(**self.trust)
        self.fetches(CURL_CA_BUNDLE=self.certificate)
        (self.home / "folder").mkdir()
        shutil.copy(self.certificate, self.home / "folder")
        subprocess.run(["openssl", "rehash", self.home / "folder"], check=True)
        self.fetches(SSL_CERT_DIR=self.home / "folder")

    @unittest.skipUnless(CAN_MOUNT, "it needs the right to mount")
    def test_the_certificates_of_other_systems_are_found(self):
        def system_with(file):
            """A command that runs another with only that file in /etc."""
            etc = pathlib.Path(tempfile.mkdtemp(dir=self.home))
            (etc / file).parent.mkdir(parents=True)
            shutil.copy(self.certificate, etc / file)
            return ["unshare", "--mount", "sh", "-c", 'mount --bind "$0" /etc && exec "$@"', etc]

        for fedora_or_suse in ("pki/tls/certs/ca-bundle.crt", "pki/ca-trust/extracted/pem/tls-ca-bundle.pem",
                               "ssl/ca-bundle.pem"):
            self.fetches(before=system_with(fedora_or_suse))
        self.assertIn("install the package ca-certificates", self.fault(before=system_with("no/such.pem")))
        self.fetches(before=system_with("no/such.pem"), **self.trust)

    def test_a_proxy_is_used_and_named(self):
        self.use_sites_at(f"https://127.0.0.1:{self.closed_port()}")
        self.fetches(https_proxy=self.proxy.address, **self.trust)
        self.assertIn(f"answers, through the proxy 127.0.0.1:{self.proxy.server_port} (from ALL_PROXY)",
                      self.run_program("doctor", "--sites", ALL_PROXY=self.proxy.address, **self.trust))
        self.assertIn("is the network up", self.fault(https_proxy=self.proxy.address, no_proxy="a.test, 127.0.0.1"))

    def test_the_setting_of_a_proxy_comes_first_and_a_lack_of_quotes_is_named(self):
        self.use_sites_at(f"https://127.0.0.1:{self.closed_port()}")
        settings = self.home / ".config/blindspot/config.toml"
        settings.write_text(settings.read_text() + f'proxy = "{self.proxy.address}"\n')
        self.fetches(https_proxy=f"http://127.0.0.1:{self.closed_port()}", **self.trust)
        settings.write_text(settings.read_text() + "contact = me@example.org\n")
        self.assertIn("config.toml:6: text must stand in quotes", self.run_program("doctor", status=1))
        settings.write_text('sites.proxy = "http://SCHOOL\\coach@127.0.0.1:1"')
        self.assertIn("config.toml:1: put text with a backslash in single", self.run_program("doctor", status=1))

    def test_a_proxy_that_wants_a_login_refuses_or_is_gone_is_blamed(self):
        self.proxy.proxy_login = "Basic " + base64.b64encode(b"ann:hunter2@/#").decode()
        self.assertIn("asks for a login", self.fault(https_proxy=self.proxy.address))
        self.assertIn("does not accept", self.fault(https_proxy=self.proxy.address.replace("//", "//bob:hunter2@")))
        for password in ("hunter2@/#", "hunter2%40%2F%23"):
            self.fetches(https_proxy=self.proxy.address.replace("//", f"//ann:{password}@"), **self.trust)
        self.assertIn("is no address", self.fault(https_proxy="http://ann:hunter2@127.0.0.1:PORT"))
        self.assertIn("begin its address with", self.fault(https_proxy=self.proxy.address.replace("http", "https")))
        self.proxy.tunnel_port = None
        self.assertIn("refuses it (HTTP 403)", self.fault(https_proxy=self.proxy.address))
        self.assertIn("does not answer", self.fault(https_proxy=f"http://ann:hunter2@127.0.0.1:{self.closed_port()}"))

    def test_what_does_not_speak_https_is_told_from_no_network(self):
        self.use_sites_at(self.proxy.address.replace("http", "https"))
        self.assertIn("no secure connection", self.fault())


if __name__ == "__main__":
    unittest.main()
