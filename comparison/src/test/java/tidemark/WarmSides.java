package tidemark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import tidemark.course.logs.LogsExercise;
import tidemark.course.logs.model.LogsSettings;
import tidemark.course.logs.report.LogsReport;
import tidemark.course.trips.TripsExercise;
import tidemark.definition.JobFolder;
import tidemark.intake.Address;
import tidemark.intake.Batching;
import tidemark.intake.files.Reading;
import tidemark.intake.kafka.Access;
import tidemark.job.Clock;
import tidemark.notation.Percent;
import tidemark.report.Console;
import tidemark.report.Report;
import tidemark.rows.Row;
import tidemark.run.Comparison;
import tidemark.run.Outputs;
import tidemark.run.Plan;
import tidemark.run.job.ComparedJob;
import tidemark.run.job.Exercise;
import tidemark.scenario.ScenarioRunner;
import tidemark.sides.Sides;
import tidemark.storedrun.RunFolder;
import tidemark.verdict.Status;

/** Runs comparisons on the {@link SharedSides}, and keeps what they print. */
public final class WarmSides {
    private final StringWriter said = new StringWriter();

    public static Plan plan(Exercise tp, Path input, Batching batching, boolean resume) {
        return plan(Fixtures.tp(tp), input, batching, resume);
    }

    public static Plan plan(ComparedJob job, Path input, Batching batching, boolean resume) {
        return new Plan(
                job,
                input == null ? null : new Address.OnDisk(input),
                Access.USUAL,
                batching,
                false,
                Percent.parse("10%"),
                resume,
                null,
                null);
    }

    public static Plan plan(Map<String, String> settings, Path input, String pattern, Batching batching) {
        return plan(
                new LogsExercise(new LogsSettings(settings), new Reading(pattern, null, null, null, null), null),
                input,
                batching,
                false);
    }

    public static Report agreed(Report report) {
        assertThat(report.verdict().differences()).isEmpty();
        return report;
    }

    public static LogsReport jobReport(Report logs) {
        return (LogsReport) logs.jobReport();
    }

    /** The final table of a trips run. */
    public static List<Row> table(Report report) {
        return report.outcome().history(report.outcome().shownSide()).result().list();
    }

    public Report logs(Path out, Path input, Map<String, String> settings) throws IOException {
        return compare(out, plan(settings, input, null, null));
    }

    public Report trips(Path out, Path input, Path zones) throws IOException {
        return compare(out, plan(new TripsExercise(zones, Reading.USUAL), input, null, false));
    }

    public Report folder(Path job) throws IOException {
        return folder(job, Clock.SHARED, false);
    }

    /** The run folder is {@code out}, inside the job's. The sides stay up after a mistake. */
    public Report folder(Path job, Clock clock, boolean resume) throws IOException {
        Sides sides = SharedSides.get();
        JobFolder read = JobFolders.read(job);
        ComparedJob compared = ComparedJob.of(read).with(Map.of("clock", clock.toString()));
        try (RunFolder folder = RunFolder.claim(job.resolve("out"))) {
            List<ComparedJob> outputs = compared.outputs(sides, read.job().sides(), folder);
            assertThat(outputs).hasSize(1);
            return new Comparison(plan(outputs.get(0), null, null, resume), folder, sides, console()).run();
        }
    }

    /** The same for a job with any number of outputs, as the command does it. */
    public Status outputs(Path job) throws IOException {
        Sides sides = SharedSides.get();
        JobFolder read = JobFolders.read(job);
        try (RunFolder folder = RunFolder.claim(job.resolve("out"))) {
            return new Outputs(plan(ComparedJob.of(read), null, null, false), folder, sides, console()).compare(false);
        }
    }

    public ScenarioRunner runner(ComparedJob job) throws IOException {
        return new ScenarioRunner(job.job(), SharedSides.get(), console());
    }

    private Console console() {
        said.getBuffer().setLength(0);
        return new Console(new PrintWriter(said), new PrintWriter(Writer.nullWriter()), Fixtures.ENGLISH);
    }

    public Report compare(Path out, Plan plan) throws IOException {
        Console console = console();
        try (RunFolder folder = RunFolder.claim(out)) {
            return new Comparison(plan, folder, SharedSides.get(), console).run();
        }
    }

    /** What the last comparison printed as it went. */
    public String said() {
        return said.toString();
    }
}
