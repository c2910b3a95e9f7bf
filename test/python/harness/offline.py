"""Prefixes of commands that must not reach another host."""

WITHOUT_NETWORK = ["unshare", "--map-root-user", "--net"]
# Ray's processes talk to each other.
WITH_LOOPBACK_ONLY = [
    *WITHOUT_NETWORK,
    "sh",
    "-c",
    'ip link set lo up && exec "$@"',
    "sh",
]
