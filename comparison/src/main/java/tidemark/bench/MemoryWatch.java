package tidemark.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.OptionalLong;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The peak resident memory of all this process's descendants together. It reads Linux's {@code /proc}. */
final class MemoryWatch implements AutoCloseable {
    private static final Pattern RESIDENT = Pattern.compile("VmRSS:\\s+(\\d+) kB");

    private final ScheduledExecutorService sampler = Executors.newSingleThreadScheduledExecutor();
    private final AtomicLong peakKilobytes = new AtomicLong();
    private final Future<?> sampling = sampler.scheduleAtFixedRate(this::sample, 0, 200, TimeUnit.MILLISECONDS);

    private void sample() {
        peakKilobytes.accumulateAndGet(
                ProcessHandle.current()
                        .descendants()
                        .mapToLong(MemoryWatch::kilobytes)
                        .sum(),
                Math::max);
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

    /** Empty on other systems. */
    OptionalLong peakMegabytes() {
        return peakKilobytes.get() == 0 ? OptionalLong.empty() : OptionalLong.of(peakKilobytes.get() / 1024);
    }

    @Override
    public void close() {
        sampling.cancel(false);
        sampler.shutdown();
    }
}
