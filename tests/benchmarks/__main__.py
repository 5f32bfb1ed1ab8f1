"""`python -m tests.benchmarks [PART ...]` prints its tables as Markdown. Linux only."""

import argparse
import gc
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

import uvloop

from tests.benchmarks import action_latency, footprint, interaction_cpu, scalability, skill, stress
from tests.benchmarks.runner import BenchmarkRunner

PARTS = {
    module.__name__.rpartition(".")[2]: module
    for module in (interaction_cpu, scalability, stress, footprint, action_latency, skill)
}


def extract_revision(revision, directory):
    archive = subprocess.check_output(["git", "archive", revision, "bot", "engine", "migrations"])
    subprocess.run(["tar", "-x", "-C", directory], input=archive, check=True)
    return Path(directory)


async def run_benchmarks():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="only show that it works")
    parser.add_argument("--baseline", metavar="REVISION", help="also measure this git revision")
    parser.add_argument("--postgres", metavar="URL", help="create the databases on this server")
    parser.add_argument("parts", nargs="*", help=", ".join(PARTS))
    arguments = parser.parse_args()
    gc.set_threshold(200_000, 50, 1000)
    with TemporaryDirectory() as directory:
        baseline = arguments.baseline and extract_revision(arguments.baseline, directory)
        for name in arguments.parts or PARTS:
            await PARTS[name].report_results(
                BenchmarkRunner(arguments.quick, baseline, arguments.postgres)
            )


uvloop.run(run_benchmarks())
