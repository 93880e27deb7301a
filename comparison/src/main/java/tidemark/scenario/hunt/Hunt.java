package tidemark.scenario.hunt;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tidemark.errors.Refusal;
import tidemark.report.Console;
import tidemark.report.Report;
import tidemark.report.SideNotesText;
import tidemark.run.job.ComparedJob;
import tidemark.scenario.Events;
import tidemark.scenario.Scenario;
import tidemark.scenario.ScenarioFile;
import tidemark.scenario.ScenarioRunner;
import tidemark.scenario.ScenarioWriter;
import tidemark.sides.JobFailure;
import tidemark.storedrun.RunFolder;
import tidemark.verdict.Status;

/** Runs random scenarios on the real engines until one shows a disagreement, and saves the smallest form of it. */
public final class Hunt {
    private static final int RUNS_BETWEEN_NOTES = 10;

    private final ScenarioRunner runner;
    private final Console console;
    private final Path out;
    private final boolean onlyUnexplained;
    private final Set<String> notTried = new LinkedHashSet<>();
    private int explained;

    /** For each output. */
    private int runs;

    /** A hunt for what is unexplained passes over the differences that the two clocks account for. */
    public Hunt(ScenarioRunner runner, Path out, boolean onlyUnexplained) {
        this.runner = runner;
        this.out = out;
        this.onlyUnexplained = onlyUnexplained;
        console = runner.console();
    }

    /** Tries so many schedules on each output. */
    public Status run(Schedules schedules, int count) throws IOException {
        runner.sides().stayWarm();
        Scenario smallest = null;
        try (RunFolder folder = RunFolder.claim(out.resolve("trial"))) {
            for (ComparedJob output : runner.outputs(schedules.make(0, 1).compared(), folder)) {
                if (smallest == null) {
                    smallest = search(schedules, count, output, folder);
                }
            }
        }
        if (smallest == null) {
            console.result(console.messages()
                    .get(
                            explained == 0 ? "hunt.none" : "hunt.explained",
                            count,
                            Long.toString(schedules.seed()),
                            console.messages().term(schedules.clock()),
                            explained));
            if (runs < count) {
                console.result(console.messages().get("hunt.shared", runs));
            }
            console.result(List.copyOf(notTried));
            return Status.AGREE;
        }
        Path file = save(schedules.clock() + "-seed-" + schedules.seed(), smallest);
        runner.show(new ScenarioFile(smallest.compared()).read(file), file, out.resolve("found"));
        console.result(console.messages()
                .get(
                        "hunt.found",
                        console.messages().count(smallest.events().size(), "event"),
                        Console.word(file) + runner.sides().engines().versionOptions()));
        return Status.DIFFER;
    }

    /** A job that fails on some schedules, say for a null, is still hunted on the others. That is no agreement, though. */
    private @Nullable Scenario search(Schedules schedules, int count, ComparedJob output, RunFolder folder)
            throws IOException {
        Refusal firstFailure = null;
        boolean compared = false;
        int tried = 0;
        for (int run = 0; tried < count; run++) {
            if (run % RUNS_BETWEEN_NOTES == 0) {
                console.note(console.messages().get("hunt.progress", tried, count));
            }
            int together = Math.min(schedules.mostIn(run), count - tried);
            tried += together;
            runs = run + 1;
            Scenario scenario = schedules.make(run, together).of(output);
            Report report;
            try {
                report = runner.run(scenario, folder.layout().smallest(), folder);
            } catch (Refusal failure) {
                if (run == 0 || !(failure instanceof JobFailure)) {
                    throw withSchedule(failure, scenario);
                }
                if (firstFailure == null) {
                    firstFailure = withSchedule(failure, scenario);
                    console.note(console.messages().get("hunt.fails", tried, count));
                }
                continue;
            }
            FoundDifference find = FoundDifference.in(report.verdict()).orElse(null);
            if (find != null && !isPassedOver(report)) {
                console.note(console.messages()
                        .get(
                                "hunt.differs",
                                tried,
                                count,
                                console.messages().count(scenario.events().size(), "event")));
                return shrink(
                        scenario.titled(console.messages()
                                .get(
                                        "hunt.title",
                                        console.messages().term(scenario.job().clock()),
                                        Long.toString(schedules.seed()),
                                        run)),
                        find,
                        folder);
            }
            notTried.addAll(new SideNotesText(report).notTriedLines());
            compared |= report.verdict().agrees() || find != null;
            explained += find == null ? 0 : 1;
        }
        if (firstFailure != null) {
            throw firstFailure;
        }
        if (!compared) {
            throw new Refusal("No schedule gave anything to compare: there was no row on any side, or only one side.");
        }
        return null;
    }

    private boolean isPassedOver(Report report) {
        return onlyUnexplained && report.isExplained();
    }

    private Scenario shrink(Scenario failing, FoundDifference find, RunFolder folder) throws IOException {
        ScenarioRunner sides = onlyUnexplained ? runner : runner.on(find.sides());
        return Shrinker.shrink(
                failing,
                new Events(failing.compared()).simplifications(),
                candidate -> FoundDifference.shows(
                        candidate, sides, folder, report -> find.isIn(report.verdict()) && !isPassedOver(report)));
    }

    private Refusal withSchedule(Refusal failure, Scenario scenario) throws IOException {
        return new Refusal(failure.getMessage() + ". The schedule is saved as " + save("failed", scenario), failure);
    }

    /** An earlier find may have been edited since, so it is never overwritten. */
    private Path save(String stem, Scenario scenario) throws IOException {
        Path file = IntStream.iterate(1, copy -> copy + 1)
                .mapToObj(copy -> out.resolve(stem + (copy == 1 ? "" : "-" + copy) + ".yaml"))
                .filter(Files::notExists)
                .findFirst()
                .orElseThrow();
        new ScenarioWriter(scenario).write(file);
        return file;
    }
}
