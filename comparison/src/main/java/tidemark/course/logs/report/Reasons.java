package tidemark.course.logs.report;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import tidemark.course.logs.explain.FutureLine;
import tidemark.course.logs.explain.Trace;
import tidemark.course.logs.model.Fate;
import tidemark.course.logs.model.Line;
import tidemark.course.logs.model.LogsSettings;
import tidemark.course.logs.model.Watermark;
import tidemark.course.logs.model.Window;
import tidemark.course.logs.model.WindowKey;
import tidemark.course.logs.model.WindowLifecycle;
import tidemark.course.logs.model.WindowModel;
import tidemark.course.logs.model.WindowRow;
import tidemark.explain.time.SlowPartition;
import tidemark.history.Step;
import tidemark.job.Clock;
import tidemark.job.Mode;
import tidemark.job.Side;
import tidemark.notation.Names;
import tidemark.report.Messages;
import tidemark.report.TextTable;
import tidemark.verdict.Timing;

/** Why an engine kept or dropped a line, and why a window closed when it did, in sentences. */
public record Reasons(LogsSettings settings, List<Step> steps, Messages messages, TimeText times) {
    private String name(Step step) {
        return messages.step(steps, step.number());
    }

    /** A name for those of a run's sides that keep this timing and equal the model, if there are any. */
    Optional<String> engines(List<Side> sides, Predicate<Side> equalsModel, Timing timing) {
        List<Side> keeping = sides.stream()
                .filter(side -> Timing.of(side, settings.clock()) == timing)
                .filter(side -> settings.clock() != Clock.TEXTBOOK || side.engine() == Side.Engine.SPARK)
                .toList();
        List<String> faithful =
                keeping.stream().filter(equalsModel).map(Side::title).toList();
        if (faithful.size() < keeping.size() || faithful.isEmpty()) {
            return faithful.size() > 1
                    ? Optional.of(messages.get("why.eachOf", messages.list(faithful)))
                    : faithful.stream().findFirst();
        }
        return Optional.of(
                !keeping.contains(Side.SPARK)
                        ? "Flink"
                        : keeping.size() == 1 ? "Spark" : messages.get("why.eachEngine"));
    }

    public String arrival(Line line) {
        return messages.get("why.arrived", line.origin(), times.time(line.time()), name(line.step()));
    }

    /** What became of a line. With sliding windows, it may be both dropped and kept. */
    public List<String> fates(String engine, Timing timing, Fate fate) {
        List<String> sentences = new ArrayList<>();
        if (!fate.refused().isEmpty()) {
            sentences.add(forWindows(
                    fate.refused(),
                    fate(engine, timing, fate, fate.refused().get(fate.refused().size() - 1))));
        }
        if (!fate.counted().isEmpty()) {
            sentences.add(forWindows(
                    fate.counted(), fate(engine, timing, fate, fate.counted().get(0))));
        }
        return sentences;
    }

    private String forWindows(List<WindowKey> windows, String sentence) {
        return settings.window().windowsPerRecord() == 1
                ? sentence
                : messages.get("why.inWindows", messages.count(windows.size(), "window"), sentence);
    }

    private String fate(String engine, Timing timing, Fate fate, WindowKey window) {
        Watermark watermark = fate.watermark();
        Line mover = watermark.movedBy();
        if (settings.mode() == Mode.COMPLETE) {
            return messages.get("why.keptComplete", engine);
        }
        if (mover == null) {
            return messages.get(
                    timing == Timing.EVENT && !fate.line().partition().isEmpty()
                            ? "why.keptFirst.partitions"
                            : "why.keptFirst",
                    engine);
        }
        boolean dropped = fate.refused().contains(window);
        boolean byAnother = !mover.partition().equals(fate.line().partition());
        boolean aboutPartitions = timing == Timing.BATCH
                ? dropped && byAnother
                : dropped ? fate.passedOver() : !mover.partition().isEmpty();
        String key =
                "why." + (dropped ? "dropped." : "kept.") + Names.of(timing) + (aboutPartitions ? ".partitions" : "");
        return messages.get(
                key,
                engine,
                times.time(window.end()),
                times.time(watermark.time()),
                mover.origin(),
                times.time(mover.time()),
                TextTable.clip(fate.line().partition()),
                TextTable.clip(mover.partition()));
    }

    public List<String> trace(Trace trace, int mostLines) {
        List<String> lines = new ArrayList<>();
        lines.add(messages.get(
                "trace.title",
                times.window(trace.span()),
                messages.count(WindowRow.sum(trace.spark(), WindowRow::requests), "request"),
                WindowRow.sum(trace.flink(), WindowRow::requests)));
        boolean sessions = settings.window() instanceof Window.Session;
        if (sessions && trace.spark().size() != trace.flink().size()) {
            lines.add("  "
                    + messages.get(
                            "trace.sessions",
                            trace.spark().size(),
                            trace.flink().size()));
        }
        trace.disputed().stream().limit(mostLines).forEach(arrival -> {
            lines.add("  " + arrival(arrival.line()));
            for (Timing timing : Timing.values()) {
                Fate fate = arrival.fate(timing);
                WindowKey window =
                        sessions ? (fate.counted().isEmpty() ? fate.refused() : fate.counted()).get(0) : trace.span();
                lines.add("    " + fate(timing == Timing.BATCH ? "Spark" : "Flink", timing, fate, window));
            }
        });
        trace.splits().stream().limit(mostLines).forEach(arrival -> {
            boolean bySpark = Trace.splitBySpark(arrival);
            Watermark watermark =
                    arrival.fate(bySpark ? Timing.BATCH : Timing.EVENT).watermark();
            Fate joined = arrival.fate(bySpark ? Timing.EVENT : Timing.BATCH);
            lines.add("  " + arrival(arrival.line()));
            lines.add("    "
                    + messages.get(
                            "trace.joined",
                            bySpark ? "Flink" : "Spark",
                            times.time(joined.counted().get(0).start()),
                            times.watermark(joined.watermark().time())));
            if (watermark.movedBy() != null) {
                lines.add("    "
                        + messages.get(
                                "trace.split",
                                bySpark ? "Spark" : "Flink",
                                watermark.movedBy().origin(),
                                times.time(watermark.movedBy().time()),
                                times.time(watermark.time())));
            }
        });
        if (trace.disputed().size() > mostLines) {
            lines.add("  "
                    + messages.get("trace.more", messages.count(trace.disputed().size() - mostLines, "line")));
        }
        if (trace.unexplained()) {
            lines.add("  " + messages.get("trace.unexplained", trace.rest()));
        }
        return lines;
    }

    /** When a window opened and closed, or what it still waits for. */
    public List<String> lifecycle(WindowLifecycle lifecycle, Timing timing, WindowModel model) {
        Watermark now = model.watermark();
        WindowKey window = lifecycle.row().key();
        WindowLifecycle.Closing closing = lifecycle.closing();
        boolean above = settings.alertRule()
                .fires(lifecycle.row().errors(), lifecycle.row().requests());
        List<String> lines = new ArrayList<>(List.of(messages.get("why.opened", name(lifecycle.opened()))));
        if (settings.mode() == Mode.COMPLETE) {
            lines.add(messages.get("why.neverCloses"));
        } else if (closing == null && window.end() <= model.nextWatermark().time()) {
            lines.add(messages.get(
                    "why.closesNext", times.time(model.nextWatermark().time())));
        } else if (closing == null) {
            lines.add(messages.get(
                    settings.writesParquet() ? "why.notWritten" : "why.stillOpen",
                    times.watermark(now.time()),
                    times.time(window.end()),
                    times.time(window.end() + settings.watermarkDelay().toMillis()),
                    fromWhere(timing, model.watermarks().standings().size())));
            lines.addAll(timing == Timing.EVENT ? holdingBack(model, window.end()) : List.of());
        } else {
            Line mover = requireNonNull(closing.watermark().movedBy());
            Line last = Objects.requireNonNullElse(closing.after(), mover);
            lines.add(messages.get(
                    "why.closed." + Names.of(timing)
                            + (timing == Timing.EVENT && !mover.equals(closing.after())
                                    ? closing.after() == null ? ".idle" : ".partitions"
                                    : ""),
                    name(closing.step()),
                    mover.origin(),
                    times.time(mover.time()),
                    times.time(closing.watermark().time()),
                    name(mover.step()),
                    TextTable.clip(mover.partition()),
                    TextTable.clip(last.partition()),
                    last.origin(),
                    times.time(last.time())));
        }
        if (above && settings.writesParquet()) {
            lines.add(
                    closing == null
                            ? messages.get("why.alertPending")
                            : messages.get(
                                    "why.alertDelay",
                                    roughly(closing.latestTime() - window.start()),
                                    roughly(closing.latestTime() - window.end()),
                                    times.time(closing.latestTime())));
        }
        return lines;
    }

    /** Ends a sentence about the line that a window waits for. */
    String fromWhere(Timing timing, int partitions) {
        return timing == Timing.EVENT && partitions > 1 ? messages.get("page.ofEachPartition") : "";
    }

    /** The partition for which Flink waits, if without it an open window with this end would have closed. */
    List<String> holdingBack(WindowModel flink, long end) {
        boolean overdue = settings.mode() != Mode.COMPLETE
                && end + settings.watermarkDelay().toMillis()
                        <= flink.watermarks().fastest().time();
        return overdue
                ? SlowPartition.of(flink.watermarks(), "", flink.hasClosedNothing(), times::time)
                        .map(messages::text)
                        .stream()
                        .toList()
                : List.of();
    }

    /** The same, for any open window. */
    List<String> holdingBack(WindowModel flink) {
        return flink.firstOpenEnd().map(end -> holdingBack(flink, end)).orElse(List.of());
    }

    public String futureLine(FutureLine.Finding finding) {
        return messages.get(
                "why.future",
                finding.line().origin(),
                times.time(finding.line().time()),
                roughly(finding.ahead().toMillis()),
                messages.count(finding.dropped(), "line"));
    }

    /** To the second, or to the day when it is that long. */
    public static Duration roughly(long millis) {
        Duration duration = Duration.ofMillis(millis);
        return duration.toDays() > 1
                ? Duration.ofDays(duration.toDays())
                : Duration.ofSeconds(Math.round(millis / 1000.0));
    }
}
