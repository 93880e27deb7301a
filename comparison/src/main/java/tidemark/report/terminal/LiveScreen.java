package tidemark.report.terminal;

import java.util.List;
import java.util.OptionalInt;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;
import tidemark.explain.time.HeldBack;
import tidemark.job.Side;
import tidemark.recording.Schedule;
import tidemark.report.DifferenceText;
import tidemark.report.Headline;
import tidemark.report.Messages;
import tidemark.report.Report;
import tidemark.report.TextTable;
import tidemark.storedrun.Outcome;

/** The sides next to each other, after each step of a live run. */
public record LiveScreen(Report report) {
    /** A run that reads topics only has no number of files. */
    public List<String> lines(OptionalInt filesWaiting) {
        Outcome outcome = report.outcome();
        Messages messages = report.messages();
        List<Schedule.Entry> entries = outcome.recording().schedule().entries();
        Schedule.Entry last = entries.get(entries.size() - 1);
        String step = last.step().batch() == null
                ? messages.get("live.idle")
                : messages.get("live.batch", last.step().batch(), String.join(", ", last.files()));
        TextTable table =
                new TextTable(messages, "l" + "r".repeat(outcome.sides().size()));
        BiConsumer<String, Function<Side, Object>> row = (label, value) -> table.row(
                Stream.concat(Stream.of(label), outcome.sides().stream().map(value))
                        .toArray());
        row.accept("", Side::title);
        row.accept(messages.get("column.read"), side -> outcome.history(side).read());
        report.jobReport().live().forEach(row);
        String title = new Headline(report).wordSoFar() + "  " + step + "."
                + (filesWaiting.isPresent() ? " " + messages.get("live.waiting", filesWaiting.getAsInt()) : "");
        return Stream.of(
                        List.of(title),
                        table.lines(),
                        new DifferenceText(report).lags(),
                        report.causes().facts(cause -> !HeldBack.isDrainOnly(cause)),
                        List.of(""))
                .flatMap(List::stream)
                .toList();
    }
}
