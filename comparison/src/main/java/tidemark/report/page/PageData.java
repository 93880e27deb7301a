package tidemark.report.page;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tidemark.collections.Lists;
import tidemark.history.StepRow;
import tidemark.job.Clock;
import tidemark.job.Job;
import tidemark.job.Side;
import tidemark.recording.Schedule;
import tidemark.report.DifferenceText;
import tidemark.report.Headline;
import tidemark.report.InputNotes;
import tidemark.report.JobReport;
import tidemark.report.Messages;
import tidemark.report.Report;
import tidemark.report.SideNotesText;
import tidemark.runfolder.Layout;
import tidemark.storedrun.Outcome;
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
        List<OfSide> sides,
        List<OfStep> steps,
        List<JobSource> source,
        JobReport.Overview overview,
        Object detail) {
    private static final int MOST_FILE_NAMES = 4;

    record Failure(String word, String cause, Map<String, String> messages) {}

    /**
     * @param timing 0 for the batch clock, and 1 for the event clock
     * @param modelled whether the model's account of each line is true of it
     */
    record OfSide(String title, int timing, boolean modelled, List<@Nullable Long> watermarks) {}

    record OfStep(@Nullable Integer batch, String name, long records, String files) {}

    static PageData of(Report report, boolean live, List<String> introduction) throws IOException {
        InputNotes input = InputNotes.of(report.outcome());
        Layout here = new Layout(Path.of(""));
        Outcome outcome = report.outcome();
        Job job = outcome.job();
        Schedule schedule = outcome.recording().schedule();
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
                                "why.stillOpen"),
                waiting ? List.of() : new DifferenceText(report).lines(here),
                outcome.sides().stream()
                        .map(side -> new OfSide(
                                side.title(),
                                Timing.of(side, job.clock()) == Timing.BATCH ? 0 : 1,
                                outcome.equalsModel(side)
                                        && (job.clock() != Clock.TEXTBOOK || side.engine() == Side.Engine.SPARK),
                                outcome.history(side).steps().stream()
                                        .map(StepRow::watermark)
                                        .toList()))
                        .toList(),
                schedule.entries().stream()
                        .map(entry -> step(entry, report.messages()))
                        .toList(),
                JobSource.of(job),
                report.jobReport().overview(),
                report.jobReport().pageData());
    }

    private static OfStep step(Schedule.Entry entry, Messages messages) {
        List<String> files = entry.files();
        return new OfStep(
                entry.step().batch(),
                messages.step(entry.step()),
                entry.records(),
                files.size() > MOST_FILE_NAMES
                        ? files.get(0) + " … " + files.get(files.size() - 1)
                        : String.join(", ", files));
    }
}
