package tidemark.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import tidemark.errors.Causes;
import tidemark.report.Console;
import tidemark.side.Interrupts;
import tidemark.sides.EngineShutdown;
import tidemark.verdict.Status;

/** Compares again each time that a file is saved, until Ctrl-C. The exit status is that of the last comparison. */
record Watch(Watched files, Console console) {
    private static final Duration LOOK_EVERY = Duration.ofMillis(50);

    interface Watched {
        List<Path> list() throws IOException;
    }

    interface Work {
        Status run() throws IOException;
    }

    Status run(Work comparison) throws IOException {
        CountDownLatch stop = new CountDownLatch(1);
        AtomicBoolean comparing = new AtomicBoolean();
        Interrupts.onInterruptOrTermination(() -> {
            if (comparing.get() || stop.getCount() == 0) {
                EngineShutdown.now(Status.UNKNOWN.exitCode());
            }
            stop.countDown();
        });
        Status status;
        Map<Path, String> seen;
        do {
            long started = System.currentTimeMillis();
            Map<Path, String> before = look();
            comparing.set(true);
            status = attempt(comparison);
            comparing.set(false);
            // The comparison may have named more files. One that was saved meanwhile must still count as changed.
            seen = look();
            long ended = System.currentTimeMillis();
            seen.keySet()
                    .removeIf(file -> !before.containsKey(file)
                            && file.toFile().lastModified() >= started
                            && file.toFile().lastModified() <= ended);
            seen.replaceAll(before::getOrDefault);
            console.note(console.messages().get("watch.waiting"));
        } while (awaitChange(seen, stop));
        return status;
    }

    private Status attempt(Work comparison) {
        try {
            return comparison.run();
        } catch (IOException | RuntimeException mistake) {
            console.note("tidemark: " + Causes.describe(mistake));
            return Status.UNKNOWN;
        }
    }

    /** An editor saves in several steps, so a change counts once two looks in a row are alike. */
    private boolean awaitChange(Map<Path, String> seen, CountDownLatch stop) throws IOException {
        try {
            for (Map<Path, String> last = seen; !stop.await(LOOK_EVERY.toMillis(), TimeUnit.MILLISECONDS); ) {
                Map<Path, String> now = look();
                if (now.equals(last) && !now.equals(seen)) {
                    console.result("");
                    return true;
                }
                last = now;
            }
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
        }
        return false;
    }

    private Map<Path, String> look() throws IOException {
        Map<Path, String> looks = new HashMap<>();
        files.list()
                .forEach(file -> looks.put(
                        file, file.toFile().lastModified() + " " + file.toFile().length()));
        return looks;
    }
}
