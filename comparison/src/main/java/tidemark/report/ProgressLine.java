package tidemark.report;

import java.io.PrintWriter;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import tidemark.job.Job;
import tidemark.job.Side;
import tidemark.sides.Sides;

/** How many steps each side has done: one line redrawn on a terminal, and a few plain ones in a log. */
public final class ProgressLine implements Sides.Listener, AutoCloseable {
    private static final Duration BETWEEN_LOG_LINES = Duration.ofSeconds(5);

    @SuppressWarnings("SystemConsoleNull") // True of Java 22 to 24 only, where a log then gets the redrawn line.
    private final boolean terminal = System.console() != null;

    private final PrintWriter err;
    private final Job job;
    private final int steps;
    private final Map<Side, String> states = new EnumMap<>(Side.class);
    private long nextLogLine = System.nanoTime();
    private int width;

    ProgressLine(PrintWriter err, Job job, Set<Side> sides, int steps) {
        this.err = err;
        this.job = job;
        this.steps = steps;
        sides.forEach(side -> states.put(side, "starting"));
        draw();
    }

    @Override
    public void onProgress(Side side, int stepsDone) {
        states.put(side, stepsDone + "/" + steps);
        draw();
    }

    private void draw() {
        String line = states.entrySet().stream()
                .map(side -> side.getKey().title() + " " + side.getValue())
                .collect(Collectors.joining(", ", job + ": ", ""));
        if (terminal) {
            width = Math.max(width, line.length());
            err.print("\r" + line + " ".repeat(width - line.length()));
        } else if (System.nanoTime() >= nextLogLine) {
            nextLogLine = System.nanoTime() + BETWEEN_LOG_LINES.toNanos();
            err.println(line);
        }
        err.flush();
    }

    @Override
    public void close() {
        if (terminal) {
            err.print("\r" + " ".repeat(width) + "\r");
            err.flush();
        }
    }
}
