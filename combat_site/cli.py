"""The `declareup` command."""

import argparse
import os
from collections.abc import Sequence
from pathlib import Path

from combat_site.addresses import public_origin


def main(arguments: Sequence[str] | None = None) -> None:
    options = _parser().parse_args(arguments)
    if options.command == "read-sheet":
        from combat_site.read_sheet import read_sheet

        read_sheet(options.file)
        return
    os.environ["DJANGO_SETTINGS_MODULE"] = "combat_site.settings"
    if options.data_dir:
        os.environ["DECLAREUP_DATA_DIR"] = options.data_dir
    if options.command in ("backup", "restore"):
        from combat_site.backups import run

        run(options.command, options.file)
        return
    if options.command == "reset-password":
        from combat_site import passwords

        passwords.run(options.name)
        return
    passed_on = {
        "DECLAREUP_HOST": options.host,
        "DECLAREUP_PUBLIC_URL": options.public_url,
    }
    os.environ.update({name: value for name, value in passed_on.items() if value})
    # Only now: importing daphne installs a reactor, which --help has no use for.
    from combat_site.serve import serve

    serve(options.host, options.port, demo=options.demo)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="declareup", description="World of Darkness combat.")
    commands = parser.add_subparsers(dest="command", required=True)
    for name, job in (("backup", "copy the database to"), ("restore", "bring back the backup in")):
        keeping = commands.add_parser(name, help=f"{job} FILE")
        keeping.add_argument("file", metavar="FILE")
        keeping.add_argument("--data-dir", help="the folder that holds the database")
    reset = commands.add_parser("reset-password", help="give the GM called NAME a new password")
    reset.add_argument("name", metavar="NAME")
    reset.add_argument("--data-dir", help="the folder that holds the database")
    serve = commands.add_parser("serve", help="run the server")
    serve.add_argument("--demo", action="store_true", help="add the demo and print its links")
    serve.add_argument("--host", default="127.0.0.1", help="where to listen (default %(default)s)")
    serve.add_argument("--port", type=_port, default=8000, help="default %(default)s")
    serve.add_argument("--data-dir", help="the folder for the database and the secret key")
    serve.add_argument(
        "--public-url", type=_public_url, help="the address of your tunnel or proxy: https://…"
    )
    sheet = commands.add_parser("read-sheet", help="print what importing a file would make")
    sheet.add_argument("file", type=Path, help="a stat block, a spreadsheet or JSON")
    return parser


def _port(typed: str) -> int:
    if not typed.isdecimal() or int(typed) > 65535:
        raise argparse.ArgumentTypeError(f"{typed!r} is not a port: give a number up to 65535.")
    return int(typed)


def _public_url(typed: str) -> str:
    try:
        return public_origin(typed)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
