"""Throwaway TLS certificates."""

import subprocess

from tests.support.needs import need


def self_signed(folder, name):
    """The paths of a certificate for `name`, such as "DNS:localhost", and of its key."""
    certificate, key = folder / "certificate.pem", folder / "key.pem"
    request = "req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -subj /CN=test"
    names = ["-addext", f"subjectAltName={name}", "-keyout", key, "-out", certificate]
    openssl = need("openssl", install="install OpenSSL")
    subprocess.run([openssl, *request.split(), *names], check=True, capture_output=True)
    return certificate, key
