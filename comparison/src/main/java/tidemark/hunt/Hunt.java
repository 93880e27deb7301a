package tidemark.hunt;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import tidemark.job.Clock;
import tidemark.report.Console;
import tidemark.run.RunFolder;
import tidemark.scenario.Scenario;
import tidemark.scenario.ScenarioFile;
import tidemark.scenario.ScenarioRunner;
import tidemark.text.Refusal;
import tidemark.verdict.Status;

/** Runs random scenarios on the real engines until one shows a disagreement, and saves the smallest form of it. */
public record Hunt(ScenarioRunner runner, Console console, Path out) {
    private static final int RUNS_BETWEEN_NOTES = 10;

    public Status run(long seed, int runs, Clock clock) throws IOException {
        Path trials = out.resolve("trial");
        Scenario smallest = null;
        try (RunFolder folder = RunFolder.claim(trials)) {
            for (int run = 0; run < runs && smallest == null; run++) {
                if (run % RUNS_BETWEEN_NOTES == 0) {
                    console.note("hunt: " + run + " of " + runs + " schedules agree");
                }
                Scenario scenario = runner.dialect().random(seed, run, clock);
                if (differs(scenario, folder)) {
                    console.note("hunt: run " + run + " differs, with "
                            + scenario.events().size() + " events. Shrinking it.");
                    smallest = Shrinker.shrink(
                            scenario, runner.dialect().simplifications(), candidate -> differs(candidate, folder));
                }
            }
        }
        if (smallest == null) {
            console.result(console.messages().get("hunt.none", runs, Long.toString(seed), clock));
            return Status.AGREE;
        }
        Path file = unusedName(clock + "-seed-" + seed);
        ScenarioFile files = new ScenarioFile(runner.dialect());
        files.write(file, smallest);
        runner.show(files.read(file).onClock(clock), file, out.resolve("found"));
        console.result(console.messages()
                .get("hunt.found", console.messages().count(smallest.events().size(), "event"), file, clock));
        return Status.DIFFER;
    }

    private boolean differs(Scenario scenario, RunFolder folder) throws IOException {
        try {
            return !runner.run(scenario, Path.of("trial.yaml"), folder)
                    .verdict()
                    .agrees();
        } catch (Refusal sideFailed) {
            Path file = unusedName("failed");
            new ScenarioFile(runner.dialect()).write(file, scenario);
            throw new Refusal(sideFailed.getMessage() + ". The schedule is saved as " + file, sideFailed);
        }
    }

    /** An earlier find may have been edited since, so it is never overwritten. */
    private Path unusedName(String stem) {
        return IntStream.iterate(1, copy -> copy + 1)
                .mapToObj(copy -> out.resolve(stem + (copy == 1 ? "" : "-" + copy) + ".yaml"))
                .filter(file -> !Files.exists(file))
                .findFirst()
                .orElseThrow();
    }
}
