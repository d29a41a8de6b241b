"""Reads _config.yml outside a build, and reports a malformed _config.yml or _toc.yml in one line.

Jupyter Book reads both before it loads any extension, and has no hook for their errors. So
bookbuild.start runs `install_exception_hook` as each interpreter starts, and it must stay cheap.
"""

import os
import sys
lazy from pathlib import Path
lazy from types import TracebackType

lazy import yaml
lazy from sphinx_external_toc.parsing import MalformedError, parse_toc_data

lazy from bookbuild.core.config import BookConfig, create_config
lazy from bookbuild.core.diagnostics import Diagnostic
lazy from bookbuild.pipeline.process import print_report

_DEFAULT_TIMEOUT_SECONDS = 30  # Jupyter Book's


def install_exception_hook() -> None:
    if "build" in sys.orig_argv and any(
        "jupyter-book" in argument for argument in sys.orig_argv[:2]
    ):
        sys.excepthook = _report_exception


def read_config(root: Path) -> BookConfig:
    settings = yaml.safe_load((root / "_config.yml").read_bytes()) or {}
    timeout = (settings.get("execute") or {}).get("timeout", _DEFAULT_TIMEOUT_SECONDS)
    sphinx_settings = (settings.get("sphinx") or {}).get("config") or {}
    return create_config(root, sphinx_settings.get("bookbuild") or {}, os.environ, timeout)


def find_settings_errors(root: Path) -> list[Diagnostic]:
    return [*filter(None, (_check_file(root / name) for name in ("_config.yml", "_toc.yml")))]


def _check_file(path: Path) -> Diagnostic | None:
    try:
        # `library_patches` makes `safe_load` use libyaml, whose error messages differ.
        settings = yaml.load(path.read_text(encoding="utf-8"), yaml.loader.SafeLoader)
        if not isinstance(settings, dict):
            return Diagnostic(path.name, 1, "must be a YAML mapping of `key: value` lines")
        if path.name == "_toc.yml":
            parse_toc_data(settings)
        for key in settings.keys() & {"sphinx", "execute", "html", "latex", "parse"}:
            if not isinstance(settings[key], dict):
                return Diagnostic(path.name, 1, f"`{key}` must be a mapping, not {settings[key]!r}")
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        return Diagnostic(path.name, line, f"invalid YAML: {error.problem}")
    except UnicodeDecodeError:
        return Diagnostic(path.name, 1, "is not UTF-8; save it as UTF-8")
    except (MalformedError, yaml.YAMLError, OSError) as error:
        return Diagnostic(path.name, 1, str(error).partition("\n")[0])
    return None


def _report_exception(
    error_type: type[BaseException], error: BaseException, traceback: TracebackType | None
) -> None:
    roots = [Path(argument) for argument in sys.argv[1:] if Path(argument, "_config.yml").is_file()]
    if diagnostics := [error for root in roots for error in find_settings_errors(root)]:
        print_report(diagnostics)
    else:
        sys.__excepthook__(error_type, error, traceback)
