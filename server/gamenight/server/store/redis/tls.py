"""TLS to a server that Sentinel or Cluster has named.

They usually name it by its IP address, while its certificate holds the name in the operator's URL.
"""

from collections.abc import Mapping
from ssl import SSLCertVerificationError
from typing import Any

from redis.asyncio.connection import SSLConnection

# OpenSSL's X509_V_ERR_HOSTNAME_MISMATCH and X509_V_ERR_IP_ADDRESS_MISMATCH.
_MISMATCHES = (62, 64)


def is_for_another_name(error: SSLCertVerificationError) -> bool:
    return error.verify_code in _MISMATCHES


class MemberConnection(SSLConnection):
    """Takes a trusted certificate for the host that it dials, or for one of `other_names`."""

    def __init__(self, *, other_names: tuple[str, ...], **options: Any) -> None:
        super().__init__(**options)
        self._names = tuple(dict.fromkeys((self.host, *other_names)))
        self._expected_name = self.host

    async def _connect(self) -> None:
        # A handshake can check only one name, and no password is sent until one has passed.
        for name in self._names:
            self._expected_name = name
            try:
                await super()._connect()  # type: ignore[no-untyped-call]
            except SSLCertVerificationError as error:
                if name == self._names[-1] or not is_for_another_name(error):
                    raise
            else:
                return

    def _connection_arguments(self) -> Mapping[str, object]:
        return {**super()._connection_arguments(), "server_hostname": self._expected_name}
