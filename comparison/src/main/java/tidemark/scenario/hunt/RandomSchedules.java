package tidemark.scenario.hunt;

import static java.util.Objects.requireNonNull;
import static tidemark.scenario.hunt.RandomRecords.pick;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tidemark.definition.FolderInput;
import tidemark.job.StreamInput;
import tidemark.notation.Durations;
import tidemark.notation.Times;
import tidemark.records.RecordLine;
import tidemark.rows.Row;
import tidemark.run.job.ComparedJob;
import tidemark.run.job.Exercise;
import tidemark.scenario.Events;
import tidemark.scenario.Scenario;

/**
 * Seeded schedules for any job, made of its own records. Times lie on a coarse grid, so that they meet window ends,
 * watermarks and each other exactly, or miss them by a millisecond. There are stragglers, duplicates and pauses in all, and nulls in some.
 *
 * @param sample for a schedule that runs alone
 * @param keyGroups for those that share a run. No two have a key in common
 */
record RandomSchedules(Map<StreamInput, List<Row>> sample, List<Map<StreamInput, List<Row>>> keyGroups, Events events) {
    private static final int SAMPLE = 500;
    private static final Duration USUAL_DELAY = Duration.ofMinutes(2);
    private static final long DAY = Duration.ofDays(1).toMillis();
    private static final List<Long> GRIDS = Stream.of("1s", "5s", "10s", "30s", "1m", "5m", "15m", "1h", "6h", "1d")
            .map(each -> Durations.parse(each).toMillis())
            .toList();
    private static final List<Integer> NUDGES = List.of(-1, 0, 0, 0, 1);

    static RandomSchedules from(ComparedJob job) throws IOException {
        Optional<Exercise.Scenarios> tp = job.exercise().scenarios();
        if (tp.isPresent()) {
            StreamInput input = requireNonNull(job.folder().streams().get(0).stream());
            List<Map<StreamInput, List<Row>>> own =
                    tp.get().samples().stream().map(rows -> Map.of(input, rows)).toList();
            return new RandomSchedules(own.get(0), own, new Events(job));
        }
        Map<StreamInput, List<Row>> sample = new LinkedHashMap<>();
        for (FolderInput input : job.folder().streams()) {
            sample.put(
                    requireNonNull(input.stream()),
                    Sample.of(input, SAMPLE).stream()
                            .map(record -> RecordLine.row(input.schema(), record))
                            .toList());
        }
        return new RandomSchedules(sample, KeyGroups.split(sample, job.job().key()), new Events(job));
    }

    /**
     * The steps of so many schedules at once, each with keys of its own. The first moves the watermark as it would alone, and
     * the others never run ahead of it.
     *
     * @param ofRun the delay that the run's options set, if they set one
     */
    List<Scenario.Stage> make(Random random, int run, int count, @Nullable Duration ofRun) {
        Set<StreamInput> inputs = sample.keySet();
        long delay = inputs.stream()
                .mapToLong(input ->
                        (ofRun != null ? ofRun : Objects.requireNonNullElse(input.delay(), USUAL_DELAY)).toMillis())
                .max()
                .orElseThrow();
        List<Long> near = GRIDS.stream()
                .filter(grid -> grid * 8 >= delay && grid <= Math.max(delay, 60_000))
                .toList();
        long grid = pick(random, run % 3 == 2 || near.isEmpty() ? GRIDS : near);
        int reach = (int) Math.min(1_000_000, delay / grid + 2);
        long now = (anyTime() / DAY + 1) * DAY + 8 * 3_600_000L / grid * grid;
        List<RandomRecords> schedules = IntStream.range(run, run + count)
                .mapToObj(at -> new RandomRecords(
                        count == 1 ? sample : keyGroups.get(at % keyGroups.size()), run % 4 == 3, random))
                .toList();
        Map<StreamInput, Long> latest = new HashMap<>();
        List<Scenario.Stage> steps = new ArrayList<>();
        for (int batch = 3 + random.nextInt(3); batch > 0; batch--) {
            List<Scenario.Event> arrivals = new ArrayList<>();
            for (StreamInput input : inputs) {
                // An input that is silent in a step is so in all the schedules.
                int size = random.nextInt(6) + (steps.isEmpty() ? 1 : 0);
                for (int at = 0; at < count; at++) {
                    long limit = at == 0 ? Times.LAST : requireNonNull(latest.get(input));
                    long from = Math.min(now, Math.floorDiv(limit + 1 - now, grid) * grid + now);
                    for (int left = size; left > 0; left--) {
                        long behind = random.nextInt(3) == 0 ? random.nextInt(3 * reach) : random.nextInt(3);
                        long time = Math.max(Times.FIRST, Math.min(limit, from - behind * grid + pick(random, NUDGES)));
                        Row record = schedules.get(at).next(input, time);
                        latest.merge(input, RecordLine.time(input.line(record)), Math::max);
                        arrivals.add(new Scenario.Event(events.line(input, record)));
                    }
                }
            }
            steps.add(new Scenario.Stage(false, arrivals));
            if (random.nextInt(3) == 0) {
                steps.add(Scenario.Stage.IDLE);
            }
            now += grid * random.nextInt(2 * reach);
        }
        return steps;
    }

    private long anyTime() {
        Map.Entry<StreamInput, List<Row>> first = sample.entrySet().iterator().next();
        return RecordLine.time(first.getKey().line(first.getValue().get(0)));
    }
}
