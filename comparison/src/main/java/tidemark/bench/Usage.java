package tidemark.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tidemark.bench.Figures.Measure;

/**
 * The time since it was made, and what this process's descendants have used meanwhile. Memory is read from Linux's
 * {@code /proc}, and is missing on other systems.
 */
final class Usage implements AutoCloseable {
    private static final Pattern RESIDENT = Pattern.compile("VmRSS:\\s+(\\d+) kB");

    private final long start = System.nanoTime();
    private final ScheduledExecutorService sampler = Executors.newSingleThreadScheduledExecutor();
    private final AtomicLong kilobytesOfAll = new AtomicLong();
    private final AtomicLong kilobytesOfChild = new AtomicLong();
    private final AtomicLong millisOfChild = new AtomicLong();
    private final Future<?> sampling = sampler.scheduleAtFixedRate(this::sample, 0, 200, TimeUnit.MILLISECONDS);

    private void sample() {
        long all = 0;
        for (ProcessHandle process : ProcessHandle.current().descendants().toList()) {
            long kilobytes = kilobytes(process);
            all += kilobytes;
            if (process.parent().filter(ProcessHandle.current()::equals).isPresent()) {
                kilobytesOfChild.accumulateAndGet(kilobytes, Math::max);
                millisOfChild.accumulateAndGet(
                        process.info().totalCpuDuration().orElse(Duration.ZERO).toMillis(), Math::max);
            }
        }
        kilobytesOfAll.accumulateAndGet(all, Math::max);
    }

    private static long kilobytes(ProcessHandle process) {
        try {
            Matcher resident =
                    RESIDENT.matcher(Files.readString(Path.of("/proc", Long.toString(process.pid()), "status")));
            return resident.find() ? Long.parseLong(resident.group(1)) : 0;
        } catch (IOException endedOrNotLinux) {
            return 0;
        }
    }

    double seconds() {
        return (System.nanoTime() - start) / 1e9;
    }

    void noteAs(Figures figures, String workload, String subject) {
        figures.add(workload, subject, Measure.SECONDS, seconds());
        if (kilobytesOfAll.get() > 0) {
            figures.add(workload, subject, Measure.PEAK_MEMORY_MB, kilobytesOfAll.get() / 1024.0);
        }
    }

    /** What the child used by itself, without the engines that it started. */
    void noteOwnAs(Figures figures, String workload, String subject) {
        figures.add(workload, subject, Measure.OWN_PROCESSOR_SECONDS, millisOfChild.get() / 1e3);
        if (kilobytesOfChild.get() > 0) {
            figures.add(workload, subject, Measure.OWN_MEMORY_MB, kilobytesOfChild.get() / 1024.0);
        }
    }

    @Override
    public void close() {
        sampling.cancel(false);
        sampler.shutdown();
    }
}
