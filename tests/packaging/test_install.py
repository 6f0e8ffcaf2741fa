"""What is installed is whole, needs nothing, and tells the truth about the program."""

import re
import subprocess

import pytest


def output_of(*command, **options):
    return subprocess.run(command, capture_output=True, text=True, check=True, **options).stdout


@pytest.fixture(scope="module")
def prefix(program, tmp_path_factory):
    folder = tmp_path_factory.mktemp("prefix")
    output_of("cmake", "--install", program.parent, "--prefix", folder)
    return folder


@pytest.fixture(scope="module")
def options_by_command(yarnsim):
    commands = re.findall(r"^  (\w+) ", yarnsim("--help").stdout, re.MULTILINE)
    assert {"demo", "run", "check", "sweep"} <= set(commands)
    return {name: re.findall(r"^  (--[\w-]+)", yarnsim(name, "--help").stdout, re.MULTILINE) for name in commands}


def test_the_program_of_the_debian_package_runs_its_demo_anywhere(program, tmp_path):
    output_of("cpack", "-G", "DEB", "-B", tmp_path, cwd=program.parent)
    output_of("dpkg-deb", "--extract", next(tmp_path.glob("yarnsim_*.deb")), tmp_path / "root")
    output_of(tmp_path / "root/usr/bin/yarnsim", "demo", "--out", "demo", cwd=tmp_path, env={})
    assert (tmp_path / "demo/summary.json").is_file()


def test_the_program_needs_no_shared_library(prefix):
    assert "NEEDED" not in output_of("readelf", "--dynamic", prefix / "bin/yarnsim")


def test_the_notices_come_with_the_program(prefix):
    installed = {file.name for file in (prefix / "share/doc/yarnsim").iterdir()}
    assert {"LICENSE", "NOTICE", "THIRD-PARTY-NOTICES.md"} <= installed


def test_the_man_page_has_every_option_under_its_command(prefix, options_by_command):
    page = (prefix / "share/man/man1/yarnsim.1").read_text().replace(r"\-", "-")
    sections = {text.split()[0].strip('"'): text for text in page.split('.SS "yarnsim ')[1:]}
    listed = {name: re.findall(r"^\.B (--[\w-]+)", text, re.MULTILINE) for name, text in sections.items()}
    assert listed == options_by_command


def completions(prefix, *words):
    script = 'source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _yarnsim; echo "${COMPREPLY[@]}"'
    completion = prefix / "share/bash-completion/completions/yarnsim"
    return output_of("bash", "-c", script, completion, prefix / "bin/yarnsim", *words).split()


def test_the_shell_completes_commands_and_their_options(prefix, options_by_command):
    assert completions(prefix, "") == ["--help", "--version", *options_by_command]
    assert completions(prefix, "sw") == ["sweep"]
    assert completions(prefix, "run", "trace.json", "--ev") == ["--every-heartbeat"]
    assert completions(prefix, "run", "tra") == []
    for name, options in options_by_command.items():
        assert completions(prefix, name, "--") == ["--help", *options]
