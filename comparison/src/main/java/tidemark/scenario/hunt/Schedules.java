package tidemark.scenario.hunt;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tidemark.job.Clock;
import tidemark.job.Idleness;
import tidemark.job.Side;
import tidemark.notation.Durations;
import tidemark.run.job.ComparedJob;
import tidemark.run.job.Exercise;
import tidemark.scenario.Scenario;
import tidemark.simulator.Simulator;

/** Makes up a job's schedules for each run of a hunt. */
public final class Schedules {
    /** These have one schedule each. They go through the settings soon, and what they find is soon shrunk. */
    private static final int FIRST_RUNS = 20;

    private final ComparedJob job;
    private final long seed;
    private final Clock clock;
    private final @Nullable Integer partitions;
    private final Map<String, String> settings;
    private final @Nullable RandomSchedules made;

    /** Where a record's time cannot be changed, since only a program can read it, its arrival is. */
    private final @Nullable Reorderings reordered;

    private final EdgeValues edges;

    /** The partitions, unless null, and the settings are for every schedule. */
    public Schedules(
            ComparedJob job, long seed, Clock clock, @Nullable Integer partitions, Map<String, String> settings)
            throws IOException {
        this.job = job;
        this.seed = seed;
        this.clock = clock;
        this.partitions = partitions;
        this.settings = settings;
        boolean typed = job.exercise().scenarios().isPresent()
                || (job.job().sides().stream().noneMatch(Side::isProgram)
                        && job.job().inputs().stream().allMatch(input -> input.time() != null));
        made = typed ? RandomSchedules.from(job) : null;
        reordered = typed ? null : Reorderings.from(job.folder());
        edges = EdgeValues.of(job.job());
    }

    long seed() {
        return seed;
    }

    Clock clock() {
        return clock;
    }

    /**
     * How many schedules this run can hold. A step costs Spark the same however few its records, so those with different keys
     * share theirs. That takes the shared clock: on another, each record moves the watermark for the next.
     */
    int mostIn(int run) {
        return made == null || clock != Clock.SHARED || run < FIRST_RUNS
                ? 1
                : made.keyGroups().size();
    }

    /** How many the first so many runs hold together. */
    public int inRuns(int runs) {
        return IntStream.range(0, runs).map(this::mostIn).sum();
    }

    /** The scenario of a run with so many schedules. */
    public Scenario make(int run, int count) {
        Optional<Exercise.Scenarios> tp = job.exercise().scenarios();
        Random random = Simulator.random(seed, run);
        Map<String, String> options = new HashMap<>(Map.of("clock", clock.toString()));
        tp.ifPresent(own -> options.putAll(own.options(run, clock, random)));
        Duration delay = options.containsKey("watermark") ? Durations.parse(options.get("watermark")) : null;
        List<Scenario.Stage> steps = made != null
                ? made.make(random, run, count, delay)
                : requireNonNull(reordered).make(random, run);
        Scenario whole = Scenario.hunted(
                job.with(options), tp.isEmpty() && run % 2 == 1 ? edges.into(steps, run, random) : steps, seed, run);
        if (partitions != null) {
            return whole.split(partitions, Simulator.random(~seed, run)).with(settings);
        }
        return (options.containsKey(Idleness.SETTING) ? whole.split(2 + random.nextInt(2), random) : whole)
                .with(settings);
    }
}
