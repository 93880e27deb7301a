package tidemark.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tidemark.cli.options.EngineOptions;
import tidemark.cli.options.OutputOptions;
import tidemark.collections.Lists;
import tidemark.definition.JobFolder;
import tidemark.errors.Refusal;
import tidemark.installation.Installation;
import tidemark.job.Clock;
import tidemark.job.Idleness;
import tidemark.job.Job;
import tidemark.job.Mode;
import tidemark.job.Side;
import tidemark.report.Console;
import tidemark.report.TextTable;
import tidemark.run.FailedRun;
import tidemark.run.job.ComparedJob;
import tidemark.run.job.Jobs;
import tidemark.scenario.Caption;
import tidemark.scenario.ScenarioSuite;
import tidemark.scenario.Syllabus;

@Command(name = "scenario", description = "Run small YAML schedules on the real engines, and trace them step by step.")
public final class ScenarioCommand implements Callable<Integer> {
    private final Jobs jobs;

    @Parameters(
            paramLabel = "FILE|FOLDER|NAME",
            description = "By default, all that come with Tidemark. A job folder or a lesson stands for its own.",
            showDefaultValue = CommandLine.Help.Visibility.NEVER)
    List<String> names = new ArrayList<>();

    @Option(names = "--list", description = "Name them, in teaching order, and run none.")
    boolean list;

    @Option(
            names = "--clock",
            paramLabel = "CLOCK",
            description = "shared, native or textbook. What a file expects is checked on its own clock only.")
    @Nullable
    Clock clock;

    @Option(
            names = "--idleness",
            paramLabel = "STEPS",
            description = "In place of a file's own, whose expectations then go unchecked too.")
    @Nullable
    Idleness idleness;

    @Option(
            names = "--out",
            paramLabel = "DIR",
            description = "Gets a run folder for each scenario, and an index.html of all that it holds.")
    Path out = Path.of("out", "scenarios");

    @Mixin
    EngineOptions engines;

    @Mixin
    OutputOptions output;

    public ScenarioCommand(Jobs jobs) {
        this.jobs = jobs;
    }

    @Override
    public Integer call() throws IOException {
        Console console = output.console();
        Syllabus syllabus =
                Syllabus.of(Installation.current(), console.messages().locale());
        List<Path> files = names.isEmpty() ? syllabus.files() : files(syllabus);
        if (list) {
            list(syllabus.arrange(files), console);
            return 0;
        }
        ScenarioSuite suite = new ScenarioSuite(syllabus, files, out, console);
        try {
            suite.load(
                    file -> jobs.ofScenario(require(file)),
                    output.typed("clock", Idleness.SETTING),
                    job -> names.isEmpty() ? unfit(job) : Optional.empty());
            return engines.run(console, suite::run);
        } catch (IOException | RuntimeException failure) {
            suite.withdraw(new FailedRun(jobs.usual().names().get(0), failure, console.messages()));
            throw failure;
        }
    }

    /** Of all that come with Tidemark, some cannot run with some options. */
    private Optional<String> unfit(ComparedJob compared) {
        Job job = compared.job();
        if (clock == Clock.TEXTBOOK && (job.mode() != Mode.APPEND || compared.isBrought())) {
            return Optional.of(output.console().messages().get("note.textbookOnly"));
        }
        boolean ofTheTps = Side.ALL.stream().map(Side::name).toList().containsAll(engines.sides);
        return ofTheTps && !job.sides().stream().map(Side::name).toList().containsAll(engines.sides)
                ? Optional.of(output.console().messages().get("note.otherSides"))
                : Optional.empty();
    }

    private static void list(List<Syllabus.Chapter> chapters, Console console) throws IOException {
        for (Syllabus.Chapter chapter : chapters) {
            TextTable table = new TextTable(console.messages(), "ll");
            for (Path file : chapter.files()) {
                String lesson = Syllabus.lessonOf(require(file));
                table.row(
                        Syllabus.nameOf(file),
                        Caption.of(file, console.messages().locale()).title()
                                + (lesson.isEmpty()
                                        ? ""
                                        : " " + console.messages().get("scenario.lesson", lesson)));
            }
            console.result(Lists.join(chapter.title().isEmpty() ? List.of() : List.of(chapter.title()), table.lines()));
        }
    }

    private List<Path> files(Syllabus syllabus) throws IOException {
        List<Path> files = new ArrayList<>();
        for (String name : names) {
            Path path = Path.of(name);
            List<Path> found = Files.isDirectory(path)
                    ? Syllabus.filesIn(path)
                    : Files.exists(path) ? List.of() : syllabus.named(name);
            if (found.isEmpty() && Files.isDirectory(path)) {
                throw new Refusal(
                        (JobFolder.exists(path) ? path.resolve("scenarios") : path) + " holds no .yaml file.");
            }
            files.addAll(found.isEmpty() ? List.of(path) : found);
        }
        return files;
    }

    private static Path require(Path file) {
        if (!Files.exists(file)) {
            throw new Refusal("'" + file
                    + "' is no file, folder, scenario or lesson of Tidemark's. tidemark scenario --list names those.");
        }
        return file;
    }
}
