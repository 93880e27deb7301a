package tidemark.report.terminal;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import tidemark.job.Job;
import tidemark.job.Side;
import tidemark.report.Console;
import tidemark.sides.Sides;

/** How many steps each side has done: one line redrawn on a terminal, and a few plain ones in a log. */
public final class ProgressLine implements Sides.Listener, AutoCloseable {
    private static final Duration BETWEEN_LOG_LINES = Duration.ofSeconds(5);

    @SuppressWarnings("SystemConsoleNull") // True of Java 22 to 24 only, where a log then gets the redrawn line.
    private final boolean terminal = System.console() != null;

    private final Console console;
    private final PrintWriter err;
    private final Job job;
    private final int steps;
    private final Map<Side, String> states = new LinkedHashMap<>();
    private long nextLogLine = System.nanoTime();
    private int width;

    public ProgressLine(Console console, Job job, List<Side> sides, int steps) {
        this.console = console;
        err = console.err();
        this.job = job;
        this.steps = steps;
        sides.forEach(side -> states.put(side, console.messages().get("note.starting")));
        draw();
    }

    @Override
    public void onProgress(Side side, int stepsDone) {
        states.put(side, stepsDone + "/" + steps);
        draw();
    }

    @Override
    public void onRepair(Side side, Path file) {
        close();
        console.result(console.messages().get("resume.repaired", side.title(), file));
    }

    private void draw() {
        String line = states.entrySet().stream()
                .map(side -> side.getKey().title() + " " + side.getValue())
                .collect(Collectors.joining(", ", console.messages().get("note.label", job.name()) + " ", ""));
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
