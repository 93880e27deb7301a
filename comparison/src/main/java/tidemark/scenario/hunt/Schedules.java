package tidemark.scenario.hunt;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.IntFunction;
import tidemark.job.Clock;
import tidemark.job.Idleness;
import tidemark.job.Side;
import tidemark.notation.Durations;
import tidemark.run.job.ComparedJob;
import tidemark.run.job.Exercise;
import tidemark.scenario.Scenario;
import tidemark.simulator.Simulator;

/** Makes up a job's schedule for each run of a hunt. */
public final class Schedules {
    private Schedules() {}

    /** Where a record's time cannot be changed, since only a program can read it, its arrival is. */
    public static IntFunction<Scenario> of(ComparedJob job, long seed, Clock clock) throws IOException {
        Optional<Exercise.Scenarios> tp = job.exercise().scenarios();
        boolean typed = tp.isPresent()
                || (job.job().sides().stream().noneMatch(Side::isProgram)
                        && job.job().inputs().stream().allMatch(input -> input.time() != null));
        RandomSchedules made = typed ? RandomSchedules.from(job) : null;
        Reorderings reordered = typed ? null : Reorderings.from(job.folder());
        EdgeValues edges = EdgeValues.of(job.job());
        return run -> {
            Random random = Simulator.random(seed, run);
            Map<String, String> options = new HashMap<>(Map.of("clock", clock.toString()));
            tp.ifPresent(own -> options.putAll(own.options(run, clock, random)));
            Duration delay = options.containsKey("watermark") ? Durations.parse(options.get("watermark")) : null;
            List<Scenario.Stage> steps = made != null
                    ? made.make(random, run, delay)
                    : requireNonNull(reordered).make(random, run);
            Scenario whole = Scenario.hunted(
                    job.with(options),
                    tp.isEmpty() && run % 2 == 1 ? edges.into(steps, run, random) : steps,
                    seed,
                    run);
            return options.containsKey(Idleness.SETTING) ? whole.split(2 + random.nextInt(2), random) : whole;
        };
    }
}
