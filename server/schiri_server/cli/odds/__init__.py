"""`schiri odds`"""

import typer

from . import infinity, warhammer, warmaster

app = typer.Typer(help="Work out the exact odds of a roll.", no_args_is_help=True)
app.add_typer(warhammer.app, name="warhammer")
app.add_typer(warmaster.app, name="warmaster")
app.add_typer(infinity.app, name="infinity")
