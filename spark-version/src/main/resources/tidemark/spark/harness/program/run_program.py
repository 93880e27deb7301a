"""Runs a PySpark script or notebook, unchanged, on the session of the JVM that started this process."""

import os
import sys
import threading
import time
import traceback
import types
from collections.abc import Iterable
from typing import Any

# A program that has started its queries, and then sleeps for so long in all, waits for them.
LONGEST_NAP_SECONDS = 600


def join_session() -> tuple[Any, Any]:
    """Gives the JVM's side of this run, and its session as PySpark's."""
    from pyspark import SparkConf, SparkContext
    from pyspark.java_gateway import launch_gateway
    from pyspark.sql import SparkSession

    gateway = launch_gateway()
    jvm = gateway.entry_point
    java_context = gateway.jvm.JavaSparkContext(jvm.session().sparkContext())
    conf = SparkConf(_jconf=java_context.getConf())
    context = SparkContext(gateway=gateway, jsc=java_context, conf=conf)
    # A program that makes a context of its own gets this one.
    SparkContext.__new__ = lambda *_, **__: context
    SparkContext.__init__ = lambda *_, **__: None
    return jvm, SparkSession(context, jvm.session())


def place(jvm: Any, frames: Iterable[traceback.FrameSummary]) -> tuple[str, int]:
    """Gives the innermost call in the program or in one of its helpers."""
    path, home = jvm.path(), os.path.dirname(jvm.copy()) + os.sep
    own = [each for each in frames if each.filename == path or each.filename.startswith(home)]
    return (own[-1].filename, own[-1].lineno or 1) if own else (path, 1)


def sentence(failure: BaseException) -> str:
    """Says what went wrong in one line, without the JVM's stack."""
    in_java = getattr(failure, "java_exception", None)
    if in_java is not None:
        return str(in_java.getMessage() or in_java.toString()).strip().splitlines()[0]
    if isinstance(failure, SystemExit):
        return f"it exits with {failure.code!r}. If it needs arguments, give them as 'args' under 'sides' in job.yaml"
    said = failure.msg if isinstance(failure, SyntaxError) else str(failure)
    advice = f". Install it for {sys.executable}" if isinstance(failure, ModuleNotFoundError) else ""
    return f"{type(failure).__name__}: {(said.strip().splitlines() or [''])[0]}{advice}"


def follow_input(orders: int, main: int | None, asked: list[Any]) -> None:
    """Tells where the program is at each line that comes, and ends this process once the JVM has gone."""
    while os.read(orders, 1):
        if asked and main is not None:
            asked[0].isAt(*place(asked[0], traceback.extract_stack(sys._current_frames()[main])))
    os._exit(0)


def skip_naps(jvm: Any) -> None:
    """Once a query has started, a sleep can only be meant to let it work, and none works here yet."""
    sleep, slept = time.sleep, 0.0

    def nap(secs: float) -> None:
        nonlocal slept
        if threading.current_thread() is not threading.main_thread() or not jvm.hasStarted():
            return sleep(secs)
        slept += max(secs, 1)
        if slept > LONGEST_NAP_SECONDS:
            jvm.slept()
            threading.Event().wait()

    time.sleep = nap


def main() -> None:
    asked: list[Any] = []
    orders = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    threading.Thread(target=follow_input, args=(orders, threading.get_ident(), asked), daemon=True).start()
    jvm, spark = join_session()
    asked.append(jvm)
    skip_naps(jvm)

    path = jvm.path()
    # What it or a helper reads or writes beside itself is then a copy.
    sys.path[0] = os.path.dirname(jvm.copy())
    workers = spark.sparkContext.environment
    workers["PYTHONPATH"] = os.pathsep.join(filter(None, [sys.path[0], os.environ.get("PYTHONPATH")]))
    workers.update({name: os.environ[name] for name in ("TZ", "PYTHONDONTWRITEBYTECODE")})
    program = types.ModuleType("__main__")
    program.__file__ = sys.argv[0] = jvm.copy()
    vars(program).update(spark=spark, sc=spark.sparkContext, display=print)
    sys.modules["run_program"], sys.modules["__main__"] = sys.modules["__main__"], program
    try:
        exec(compile(jvm.text(), path, "exec"), vars(program))
        jvm.ended()
    except BaseException as failure:
        if isinstance(failure, SystemExit) and not failure.code:
            jvm.ended()
        else:
            traceback.print_exc()
            where = place(jvm, traceback.extract_tb(failure.__traceback__))
            if isinstance(failure, SyntaxError) and failure.filename:
                where = (failure.filename, failure.lineno or 1)
            jvm.failed(*where, sentence(failure))
    threading.Event().wait()


if __name__ == "__main__":
    main()
