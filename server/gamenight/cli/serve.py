"""`gamenight serve`: from flags and variables to `Settings`."""

import io
import os
import re
import sys
from contextlib import ExitStack, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Annotated, Any

import msgspec
import segno
import typer
from rich.console import Console

from gamenight.adapters.messages import explain
from gamenight.cli.options import (
    DEFAULT_DATA,
    DataOption,
    is_one_line,
    json_or_text,
    option,
    variable,
    with_home,
)
from gamenight.cli.temporary import stop_at_end_of_input
from gamenight.kit.errors import escaped, quoted
from gamenight.settings import SECRET_LENGTH, TCP_PACE_MS, CannotStart, Limits, Settings
from gamenight.transport.lan import lan_addresses

if TYPE_CHECKING:
    from gamenight.server import Server


def serve(
    context: typer.Context,
    host: Annotated[
        str, option("host", "Address to listen on; 0.0.0.0 lets other devices in.")
    ] = "127.0.0.1",
    port: Annotated[
        int, option("port", "Port to listen on; 0 takes any free one.", min=0, max=65535)
    ] = 8080,
    lan: Annotated[
        bool, option("lan", "Listen on all interfaces, and show a QR code for phones.")
    ] = False,
    lan_address: Annotated[
        str | None,
        option("lan-address", "As --lan, but give phones this address.", metavar="ADDRESS"),
    ] = None,
    public_url: Annotated[
        str | None,
        option("public-url", "The address that players use, as behind a tunnel.", metavar="URL"),
    ] = None,
    uno_tcp_port: Annotated[
        int | None,
        option("uno-tcp-port", "Also speak UNO's original frames here.", min=0, max=65535),
    ] = None,
    tictactoe_tcp_port: Annotated[
        int | None,
        option("tictactoe-tcp-port", "Also speak tic-tac-toe's pickles here.", min=0, max=65535),
    ] = None,
    tcp_pace_ms: Annotated[
        int, option("tcp-pace-ms", "Gap between UNO's TCP frames; 0 for none.", min=0, max=5000)
    ] = TCP_PACE_MS,
    data: DataOption = DEFAULT_DATA,
    redis: Annotated[
        str | None,
        option("redis", "Share rooms with other servers on this Redis or Valkey.", metavar="URL"),
    ] = None,
    redis_volatile: Annotated[
        bool, option("redis-volatile", "Use that Redis even if it would lose rooms and matches.")
    ] = False,
    password: Annotated[
        str | None, option("password", "Opening a room needs it; joining does not.", metavar="TEXT")
    ] = None,
    admin_token: Annotated[
        str | None, option("admin-token", "Let `gamenight rooms` in with it.", metavar="TEXT")
    ] = None,
    keep_days: Annotated[
        float | None,
        option("keep-days", "Delete finished matches after so many days.", min=0, metavar="DAYS"),
    ] = None,
    testing: Annotated[
        bool, option("testing", "Allow seeds and positions; lift the rate and per-address limits.")
    ] = False,
    temporary: Annotated[
        bool, option("temporary", "Use a temporary data folder, and stop when stdin ends.")
    ] = False,
    trace: Annotated[bool, option("trace", "Print each event in and out, hands included.")] = False,
    no_residents: Annotated[
        bool, option("no-residents", "Let nobody list a bot of their own for hosts to seat.")
    ] = False,
    games: Annotated[
        list[Path] | None,
        option("game", "Also host the GAME in this file.", metavar="FILE.py"),
    ] = None,
    dev: Annotated[
        bool, option("dev", "Reload --game on each save, and show it on several phones.")
    ] = False,
    words: Annotated[
        Path | None,
        option("words", "Add a Relay Sketch category per .txt, .csv or .xlsx file.", metavar="DIR"),
    ] = None,
    words_encoding: Annotated[
        str | None,
        option(
            "words-encoding",
            "Of word files that are not Unicode, as in windows-1250.",
            metavar="NAME",
        ),
    ] = None,
    defaults: Annotated[
        list[str] | None,
        option("set", "Change a game's default, as in uno.turn_seconds=30.", metavar="G.OPT=VALUE"),
    ] = None,
    limits: Annotated[
        list[str] | None,
        option("limit", "Change a limit, as in chat_length=200.", metavar="NAME=VALUE"),
    ] = None,
    cors_origins: Annotated[
        list[str] | None,
        option("cors-origin", "Let pages from this origin connect.", metavar="ORIGIN"),
    ] = None,
    trusted_proxies: Annotated[
        list[str] | None,
        option("trusted-proxy", "Believe this proxy's forwarded headers.", metavar="ADDRESS"),
    ] = None,
) -> None:
    """Host the games until Ctrl+C.

    --game, --set, --limit, --cors-origin and --trusted-proxy may be repeated.
    Their variables take several values separated by spaces.
    """
    if dev:
        # The variables describe the host's real server. Only a flag reaches its data or network.
        def flag(name: str, unset: Any = None) -> Any:
            return context.params[name] if _source(context, name) == "COMMANDLINE" else unset

        host, lan, lan_address = flag("host", "127.0.0.1"), flag("lan", False), flag("lan_address")
        public_url, redis = flag("public_url"), flag("redis")
        if redis:
            raise CannotStart("--dev runs alone, so it does not go with --redis.")
        if not games:
            raise CannotStart("--dev needs your game's file: add --game FILE.py.")
    own_data = _source(context, "data") == "COMMANDLINE" if dev else data != DEFAULT_DATA
    if temporary and (redis or own_data):
        raise CannotStart("--temporary keeps nothing, so it goes with neither --data nor --redis.")

    if lan_address and not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9.-]{0,252}", lan_address):
        raise CannotStart(
            f"--lan-address takes an IPv4 address or a host name alone, not {quoted(lan_address)}."
        )
    lan = lan or bool(lan_address)

    if _source(context, "defaults") == "ENVIRONMENT":
        # A value may hold spaces itself, as a word list does.
        defaults = re.split(r"\s+(?=\w+\.\w+=)", os.environ["GAMENIGHT_SET"].strip())
    tcp_ports = {"uno": uno_tcp_port, "tictactoe": tictactoe_tcp_port}
    settings = Settings(
        host="0.0.0.0" if lan else host,
        port=port,
        lan_address=lan_address,
        public_url=public_url,
        tcp_ports={game: number for game, number in tcp_ports.items() if number is not None},
        tcp_pace_ms=tcp_pace_ms,
        data=with_home(data),
        redis=redis,
        redis_volatile=redis_volatile,
        password=checked_secret("password", password),
        admin_token=checked_secret("admin-token", admin_token),
        keep_days=keep_days,
        testing=testing,
        trace=trace,
        residents=not no_residents,
        games=tuple(map(with_home, games or ())),
        words=with_home(words) if words else None,
        words_encoding=words_encoding,
        options=game_options(defaults or []),
        limits=changed_limits(limits or []),
        cors_origins=tuple(cors_origins or ()),
        trusted_proxies=tuple(trusted_proxies or ()),
    )
    with ExitStack() as stack:
        if temporary or (dev and not own_data):
            folder = stack.enter_context(TemporaryDirectory(prefix="gamenight-"))
            settings = msgspec.structs.replace(settings, data=Path(folder))
        (_develop if dev else _host)(settings, lan, temporary)


def _source(context: typer.Context, parameter: str) -> str | None:
    source = context.get_parameter_source(parameter)
    return source.name if source else None


def _host(settings: Settings, lan: bool, temporary: bool) -> None:
    # Imported here so that --help and other commands do not wait for the server's libraries.
    from gamenight.server import run

    def on_ready(server: "Server") -> None:
        if temporary:
            stop_at_end_of_input(settings.data)
        greet(server, lan)

    run(settings, on_ready)


def _develop(settings: Settings, lan: bool, temporary: bool) -> None:
    from gamenight.cli.dev import develop

    for file in settings.games:
        if not os.path.isfile(file):  # noqa: PTH113, since Path's raises for some names
            raise CannotStart(f"{file}: there is no such game file.")
    if temporary:
        stop_at_end_of_input(settings.data)
    raise typer.Exit(develop(settings, lan))


def greet(server: "Server", lan: bool) -> None:
    lan_url = server.lan_url() if lan else None
    print(f"Game Night is at {lan_url or server.url}")
    for line in server.files_read:
        print(line)
    for game, port in server.tcp_ports.items():
        print(f"{server.hub.directory.services.game(game).title} over TCP is on port {port}")
    if server.tcp_ports and server.settings.password:
        print("TCP clients cannot send the password, so they can only join rooms that others open")
    for game, count in server.hub.directory.missing_games().items():
        print(f"Rooms of {escaped(game)} are kept until it is hosted again (--game): {count}")
    _invite(server, lan, lan_url)
    sys.stdout.flush()


def _invite(server: "Server", lan: bool, lan_url: str | None) -> None:
    """Says how phones get in."""
    from gamenight.transport.network import is_loopback  # it loads aiohttp

    settings = server.settings
    if server.public_url:
        if not settings.trusted_proxies:
            print("Behind a tunnel, all players share one address's limits; see --trusted-proxy")
        print(f"Friends can open {server.public_url}/ or scan this:")
        _print_qr_code(f"{server.public_url}/")
    elif lan_url:
        if not settings.lan_address:
            for ip, adapter in lan_addresses()[1:]:
                print(f"If phones cannot reach it, try --lan-address {ip} ({escaped(adapter)})")
        print("Friends on the same network can scan this:")
        _print_qr_code(lan_url)
    elif lan:
        print("This machine is on no network, so phones cannot reach it yet.")
    elif is_loopback(settings.host) and not (settings.testing or settings.trusted_proxies):
        print("Phones cannot reach it. Add --lan for this network, or --public-url for a tunnel.")


def _print_qr_code(url: str) -> None:
    """White on black whatever the terminal's own colours, which a theme cannot change for these."""
    segno.make_qr(url).terminal(blocks := io.StringIO(), compact=True, border=2)
    console = Console(force_terminal=True, color_system="256", no_color=False)
    with suppress(UnicodeEncodeError):
        blocks.getvalue().encode(sys.stdout.encoding)  # or it would be printed as escapes
        console.out(blocks.getvalue(), style="color(231) on color(16)", end="")


def checked_secret(flag: str, value: str | None) -> str | None:
    """An empty one is most often a shell variable that was never set, so it stops the start."""
    # Click takes an empty variable for none.
    value = os.environ.get(variable(flag)) if value is None else value
    if value is None:
        return None
    value, name = value.strip(), f"--{flag} ({variable(flag)})"
    if not value:
        raise CannotStart(f"{name} is empty. Give it a value, or leave it out to go without.")
    if len(value) > SECRET_LENGTH or not is_one_line(value):
        raise CannotStart(f"{name} takes one line of at most {SECRET_LENGTH} characters.")
    return value


def game_options(assignments: list[str]) -> dict[str, dict[str, Any]]:
    options: dict[str, dict[str, Any]] = {}
    for assignment in assignments:
        parts = re.fullmatch(r"(\w+)\.(\w+)=(.*)", assignment, re.DOTALL)
        if parts is None:
            raise CannotStart(
                "--set takes GAME.OPTION=VALUE, such as uno.turn_seconds=30, "
                f"not {quoted(assignment)}."
            )
        game, name, value = parts.groups()
        options.setdefault(game, {})[name] = json_or_text(value)
    return options


def changed_limits(assignments: list[str]) -> Limits:
    changed = {}
    for assignment in assignments:
        name, equals, value = assignment.partition("=")
        if not equals or name not in Limits.__struct_fields__:
            raise CannotStart(
                f"--limit takes NAME=VALUE, not {quoted(assignment)}. "
                f"The names are {', '.join(Limits.__struct_fields__)}."
            )
        changed[name] = json_or_text(value)
    try:
        return msgspec.convert(changed, Limits)
    except msgspec.ValidationError as error:
        raise CannotStart(f"--limit: {explain(error)}.") from None
