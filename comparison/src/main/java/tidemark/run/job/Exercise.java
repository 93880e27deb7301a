package tidemark.run.job;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.UnaryOperator;
import tidemark.definition.JobFolder;
import tidemark.errors.Refusal;
import tidemark.history.Results;
import tidemark.intake.files.Reading;
import tidemark.intake.formats.Format;
import tidemark.intake.formats.Unreadable;
import tidemark.intake.formats.Yaml;
import tidemark.job.Clock;
import tidemark.job.Job;
import tidemark.recording.Recording;
import tidemark.report.Explanation;
import tidemark.report.InputAnalysis;
import tidemark.report.Messages;
import tidemark.rows.Row;
import tidemark.rows.Rows;
import tidemark.simulator.Simulation;
import tidemark.storedrun.FinishedRun;
import tidemark.storedrun.RunFolder;
import tidemark.verdict.Expected;

/** What a TP adds to its job folder: its options, its input's form, its model and its own files. A user's job adds nothing. */
public interface Exercise {
    Exercise NONE = new Exercise() {};

    /** That of its folder under {@code data/jobs}, and then any others that it goes by. */
    default List<String> names() {
        return List.of();
    }

    /** The same with these options, and the default for those left out. Other names are ignored. */
    default Exercise with(Map<String, String> options) {
        return this;
    }

    /** The folder's job, with the options as its programs' arguments. */
    default Job configure(JobFolder folder, Job job) throws IOException {
        if (job.clock() == Clock.TEXTBOOK) {
            throw new Refusal("The textbook clock is for the logs job. A job folder runs on shared or native.");
        }
        return job;
    }

    /** The options for reading that the user gave, if {@link #format} has them. */
    default Optional<Reading> reading() {
        return Optional.empty();
    }

    /** How users' files become the lines that its programs read. */
    default Optional<Format> format() {
        return Optional.empty();
    }

    /** The input that it runs on when it is given none. */
    default Optional<Simulation> simulation() {
        return Optional.empty();
    }

    /** The static tables that the user gave in place of the simulation's. */
    default Map<String, Rows> tables() throws IOException {
        return Map.of();
    }

    /** Refuses input files that do not go with the tables that the run has. */
    default void admit(List<Path> files, Map<String, Rows> tablesUsed) throws IOException {}

    /** The same, for a file or a topic's record that is known not to be the simulator's. */
    default void admitForeign(String name, Map<String, Rows> tablesUsed) throws IOException {}

    /** Its model's pass over a recording, which also brings its sections of the screen and the page. */
    default Optional<InputAnalysis> model(Recording recording) throws IOException {
        return Optional.empty();
    }

    /** Its model's answers to {@code explain}. */
    default Optional<Explanation> explanation(FinishedRun run, Job job, Messages messages) throws IOException {
        return Optional.empty();
    }

    /** What its own options expect of each side. */
    default List<Expected> expected(RunFolder folder) throws IOException {
        return List.of();
    }

    /** Its own result files, by name. */
    default Map<String, Rows> views(Results results) {
        return Map.of();
    }

    default Optional<Scenarios> scenarios() {
        return Optional.empty();
    }

    /** What it adds to scenarios, whose events are rows of its input's columns. */
    interface Scenarios {
        /** The line that a step holds for such a row. */
        String line(Row event);

        Row row(String line);

        /** An event in a few words. */
        Row parse(String words) throws Unreadable;

        String format(Row event, String partition);

        /** The names of the lists that its model adds to {@code expect}. */
        List<String> expectable();

        Expected expected(String list, Yaml rows);

        /** Ways to make an event plainer, the boldest first. */
        List<UnaryOperator<Row>> simplifications();

        /** The events whose values a hunt takes, for each of the schedules in a run. No two of those have a key in common. */
        List<List<Row>> samples();

        /** The options for one run of a hunt. With an idleness among them, its stream is split. */
        Map<String, String> options(int run, Clock clock, Random random);
    }
}
