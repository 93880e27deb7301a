package tidemark.report.page;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tidemark.collections.Lists;
import tidemark.explain.cause.Cause;
import tidemark.history.Change;
import tidemark.history.History;
import tidemark.history.Step;
import tidemark.history.StepRow;
import tidemark.job.Clock;
import tidemark.job.Job;
import tidemark.job.Side;
import tidemark.recording.Schedule;
import tidemark.report.CauseText;
import tidemark.report.DifferenceText;
import tidemark.report.Headline;
import tidemark.report.InputNotes;
import tidemark.report.JobReport;
import tidemark.report.Messages;
import tidemark.report.Report;
import tidemark.report.SideNotesText;
import tidemark.rows.Row;
import tidemark.rows.Values;
import tidemark.runfolder.Layout;
import tidemark.storedrun.Outcome;
import tidemark.verdict.Difference;
import tidemark.verdict.Timing;

/** What the page shows of any run, and under {@code detail} what its job adds. */
record PageData(
        boolean live,
        List<String> introduction,
        String mode,
        String clock,
        String status,
        boolean expected,
        String word,
        String verdict,
        String setting,
        List<String> reading,
        List<String> warnings,
        String shownSide,
        Map<String, String> messages,
        List<String> differences,
        List<CauseText.Told> causes,
        List<String> ruledOut,
        @Nullable Integer decidingStep,
        @Nullable Timeline timeline,
        List<OfSide> sides,
        List<OfStep> steps,
        List<JobSource> source,
        JobReport.Overview overview,
        Object detail) {
    private static final int MOST_FILE_NAMES = 4;

    record Failure(String word, String cause, List<CauseText.Told> causes, Map<String, String> messages) {}

    /**
     * @param timing 0 for the batch clock, and 1 for the event clock
     * @param modelled whether the model's account of each line is true of it
     * @param changes for each step and then the drain: the rows that it wrote, changed and took back
     */
    record OfSide(
            String title, int timing, boolean modelled, List<@Nullable Long> watermarks, List<List<Integer>> changes) {}

    record OfStep(@Nullable Integer batch, String title, String name, long records, String files) {}

    static PageData of(Report report, boolean live, List<String> introduction) throws IOException {
        InputNotes input = InputNotes.of(report.outcome());
        Layout here = new Layout(Path.of(""));
        Outcome outcome = report.outcome();
        Job job = outcome.job();
        Schedule schedule = outcome.recording().schedule();
        List<Step> steps = schedule.steps();
        Headline headline = new Headline(report);
        boolean waiting = live && headline.hasNothingYet();
        return new PageData(
                live,
                introduction,
                job.mode().toString(),
                job.clock().toString(),
                waiting ? "waiting" : report.verdict().status().toString(),
                !report.verdict().agrees() && outcome.passes(),
                live ? headline.wordSoFar() : headline.word(),
                waiting ? report.messages().get("verdict.nothingYet") : headline.verdict(),
                headline.setting(),
                Lists.join(new SideNotesText(report).watermarks(), input.reading(report.messages())),
                Stream.of(
                                input.warnings(outcome.recording(), here, report.messages()),
                                new SideNotesText(report).caveats(),
                                waiting ? List.<String>of() : headline.aboutModel())
                        .flatMap(List::stream)
                        .toList(),
                outcome.shownSide().title(),
                report.messages()
                        .startingWith(
                                "page.",
                                "column.",
                                "count.",
                                "unit.",
                                "why.arrived",
                                "why.notWritten",
                                "why.stillOpen",
                                "why.closesNext",
                                "why.on",
                                "cause.lead",
                                "ruledOut.title"),
                waiting ? List.of() : new DifferenceText(report).lines(here),
                waiting ? List.of() : report.causes().told(),
                report.causes().ruledOut(),
                live ? null : decidingStep(report),
                report.jobReport()
                        .drawn()
                        .map(times -> Timeline.of(report, times))
                        .orElse(null),
                outcome.sides().stream()
                        .map(side -> new OfSide(
                                side.title(),
                                Timing.of(side, job.clock()) == Timing.BATCH ? 0 : 1,
                                outcome.equalsModel(side)
                                        && (job.clock() != Clock.TEXTBOOK || side.engine() == Side.Engine.SPARK),
                                outcome.history(side).steps().stream()
                                        .map(StepRow::watermark)
                                        .toList(),
                                changes(outcome.history(side), job.key())))
                        .toList(),
                schedule.entries().stream()
                        .map(entry -> step(entry, steps, report.messages()))
                        .toList(),
                JobSource.of(job),
                report.jobReport().overview(),
                report.jobReport().pageData());
    }

    /** That in which the record of the first cause came, or else the first in which the sides wrote other rows. */
    private static @Nullable Integer decidingStep(Report report) {
        Outcome outcome = report.outcome();
        int last = outcome.recording().schedule().entries().size() - 1;
        if (report.verdict().differences().stream().noneMatch(Difference::partsSides)) {
            return null;
        }
        List<List<Change>> histories = outcome.sides().stream()
                .map(side -> outcome.history(side).changes())
                .toList();
        List<Change> first = histories.get(0);
        return report.findings().causes().stream()
                .filter(cause -> !cause.records().isEmpty() && cause.side() != null)
                .findFirst()
                .map(cause -> cause.records()
                        .get(
                                cause.kind() == Cause.Kind.FUNCTION
                                        ? cause.records().size() - 1
                                        : 0)
                        .step()
                        .number())
                .orElseGet(() -> histories.stream()
                        .mapToInt(own -> {
                            int at = Arrays.mismatch(
                                    first.toArray(Change[]::new),
                                    own.toArray(Change[]::new),
                                    Comparator.comparingInt(Change::step)
                                            .thenComparing((one, other) -> Values.areClose(
                                                            one.row().values(),
                                                            other.row().values())
                                                    ? 0
                                                    : 1));
                            return at < 0
                                    ? last
                                    : Stream.of(first, own)
                                            .filter(changes -> at < changes.size())
                                            .mapToInt(changes -> changes.get(at).step())
                                            .reduce(last, Math::min);
                        })
                        .reduce(last, Math::min));
    }

    /** A row is changed if its key is both taken back and written in one step. */
    private static List<List<Integer>> changes(History history, List<String> key) {
        int[] places = history.schema().places(history.schema().names().containsAll(key) ? key : List.of());
        Map<Integer, List<Change>> byStep = history.changes().stream().collect(Collectors.groupingBy(Change::step));
        return IntStream.concat(IntStream.range(0, history.steps().size()), IntStream.of(Change.DRAIN))
                .mapToObj(step -> {
                    List<Change> all = byStep.getOrDefault(step, List.of());
                    List<Row> removed = all.stream()
                            .filter(change -> !change.added())
                            .map(change -> change.row().select(places))
                            .toList();
                    Set<Row> keys = new HashSet<>(places.length == 0 ? List.of() : removed);
                    int changed = (int) all.stream()
                            .filter(change -> change.added()
                                    && !keys.isEmpty()
                                    && keys.remove(change.row().select(places)))
                            .count();
                    return List.of(all.size() - removed.size() - changed, changed, removed.size() - changed);
                })
                .toList();
    }

    private static OfStep step(Schedule.Entry entry, List<Step> steps, Messages messages) {
        List<String> files = entry.files();
        return new OfStep(
                entry.step().batch(),
                messages.stepTitle(steps, entry.step().number()),
                messages.step(steps, entry.step().number()),
                entry.records(),
                files.size() > MOST_FILE_NAMES
                        ? files.get(0) + " … " + files.get(files.size() - 1)
                        : String.join(", ", files));
    }
}
