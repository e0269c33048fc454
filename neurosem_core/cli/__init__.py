"""The `neurosem` command. Each module of `commands` defines one `command`, and imports the core only when it runs."""

import pkgutil
from importlib import import_module
from typing import Any

import click

from neurosem_core import __version__
from neurosem_core.cli import commands
from neurosem_core.errors import NeurosemError


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self._modules())

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        module = self._modules().get(cmd_name)
        return import_module(f"{commands.__name__}.{module}").command if module else None

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # click ends quietly when the reader of a pipe has had enough.
        except (NeurosemError, OSError) as error:
            raise click.ClickException(str(error)) from None

    @staticmethod
    def _modules() -> dict[str, str]:
        """Command name to module name: `fit-brain` is `fit_brain`, and `import` is `import_`."""
        return {m.name.rstrip("_").replace("_", "-"): m.name for m in pkgutil.iter_modules(commands.__path__)}


@click.group(cls=_Commands, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="neurosem")
@click.pass_context
def main(ctx: click.Context) -> None:
    """What a word means, in text and in the brain. With no command, opens the dashboard."""
    if ctx.invoked_subcommand is None:
        from neurosem_core.cli.commands import serve

        ctx.invoke(serve.command)
